"""What is on in the window: the chosen game, its match and branches, or the menu's backdrop."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from pathlib import Path

import moderngl

from agents.league.films import open_film
from agents.league.match import check
from agents.roster import load_roster
from game.errors import BadInputError
from render.menu import Menu
from render.preferences import Choices
from render.replay import Replay
from render.session import Cast, Session, cast
from render.setup import Screening, Setup, fresh_seed
from render.sound import Speaker
from render.stage import Stage
from render.viewing import Viewing

MOST_BRANCHES = 8
UNSEEN_WAIT = 0.15  # seconds; a match that takes longer to open shows a loading screen


@dataclass(frozen=True)
class Opening:
    cast: Future[Cast]
    stage: Stage
    like: Viewing | None  # whose overlays and speed it takes over
    origin: Viewing | None


def _lineage(session: Viewing | None) -> list[Viewing]:
    """It, the match that it branched from, and so on."""
    return [session, *_lineage(session.origin)] if session else []


class Programme:
    def __init__(
        self,
        gl: moderngl.Context,
        speaker: Speaker,
        tell: Callable[[str], None],
        stored_choices: Mapping[str, Choices],
        first: Setup | Screening | str,
    ) -> None:
        """`first` starts as soon as it can. For a game's name, its menu opens."""
        self._gl, self._speaker, self._tell = gl, speaker, tell
        self._stored_choices = stored_choices
        self._games: dict[str, tuple[Stage, Menu]] = {}
        self.session: Viewing | None = None
        self._backdrop: Session | None = None
        self.opening: Opening | None = None
        self._opener = ThreadPoolExecutor(1, "opener")
        self._next_setup = None if isinstance(first, str) else first
        self.in_menu, self.has_ended = self._next_setup is None, False
        self.choose_game(first if isinstance(first, str) else first.game.name)

    @property
    def shown(self) -> Viewing | None:
        return self._backdrop if self._wants_backdrop else self.session

    @property
    def _wants_backdrop(self) -> bool:
        """A waiting match stands behind its own game's menu only."""
        return self.in_menu and not (self.session and self.session.stage is self.stage)

    @property
    def choices(self) -> dict[str, Choices]:
        return {name: menu.choices for name, (_, menu) in self._games.items()}

    def start_from_menu(self) -> None:
        self.close_matches()
        self._next_setup = self.menu.setup()
        self.in_menu = self.stage.can_open(self._next_setup)

    def rematch(self, session: Session) -> None:
        players = [session.successor(seat) for seat in range(session.seats)]
        again = replace(
            session.setup, players=players, seed=fresh_seed(), past=None, is_rematch=True
        )
        if session.origin:
            session.branch = again
        else:
            self._next_setup = again

    def choose_game(self, name: str) -> None:
        """A paused match waits until another is started."""
        self._close_backdrop()
        if name not in self._games:
            roster = load_roster(name)
            self._games[name] = Stage(roster, self._gl, self._speaker), Menu(roster)
            if choices := self._stored_choices.get(name):
                self._games[name][1].restore(choices)
        self.stage, self.menu = self._games[name]

    def close_matches(self) -> None:
        for session in _lineage(self.opening.origin if self.opening else self.session):
            session.close()
        self.session = self.opening = None
        self._close_backdrop()

    def _close_backdrop(self) -> None:
        if self._backdrop:
            self._backdrop.close()
        self._backdrop = None

    def update(self, seconds: float) -> None:
        if (setup := self._next_setup) and self.stage.can_open(setup):
            self._open(setup)
        if self.session and self.session.branch:
            self._open_branch(self.session, self.session.branch)
        if self.opening and self.opening.cast.done():
            self._begin(self.opening)
        if self.session and self.session.wants_origin and (origin := self.session.origin):
            self.session.close()
            origin.stage.scene.begin(origin.game, backdrop=False)
            self.session, origin.wants_origin = origin, False
        if session := self.session:
            session.update(seconds)
            self.in_menu = session.wants_menu
            if isinstance(session, Session) and session.setup.once and session.view.is_over:
                self.has_ended = True
            if not self.in_menu and not self._next_setup:
                self.choose_game(session.game.name)
        if self._wants_backdrop and self.stage.is_ready:
            self._play_backdrop(seconds)

    def _play_backdrop(self, seconds: float) -> None:
        if not self._backdrop or self._backdrop.view.is_over:
            self._close_backdrop()
            roster = self.stage.roster
            players = roster.line_up([roster.stand_in] * 2)
            setup = Setup(roster.configure({}, players), players, fresh_seed())
            bots = cast(setup, self._tell, backdrop=True)
            self._backdrop = Session(self.stage, bots, self._speaker, self._tell, backdrop=True)
        self._backdrop.update(seconds)

    def _open(self, setup: Setup | Screening) -> None:
        earlier, self._next_setup, self.in_menu = self.session, None, False
        self.close_matches()
        if isinstance(setup, Screening):
            self.session = Replay(self.stage, setup, self._speaker, self._tell)
        else:
            self._cast(setup, self.stage, like=earlier if setup.is_rematch else None, origin=None)

    def _cast(
        self, setup: Setup, stage: Stage, like: Viewing | None, origin: Viewing | None
    ) -> None:
        job = self._opener.submit(cast, setup, self._tell)
        self.session, self.opening = None, Opening(job, stage, like, origin)
        wait([job], UNSEEN_WAIT)

    def _begin(self, opening: Opening) -> None:
        session = Session(opening.stage, opening.cast.result(), self._speaker, self._tell)
        self.session, self.opening, session.origin = session, None, opening.origin
        self.in_menu = False
        if opening.like:
            session.keep_view_of(opening.like)
        elif session.setup.start is not None:
            session.trajectories = session.panel = True

    def _open_branch(self, parent: Viewing, setup: Setup) -> None:
        parent.branch, waiting = None, _lineage(parent)
        if isinstance(parent, Session) and parent.origin and parent.is_unplayed:
            waiting.pop(0)
            setup = replace(setup, lead_in=setup.lead_in and parent.lead_in)
        try:
            if len(waiting) > MOST_BRANCHES:
                raise BadInputError(f"{MOST_BRANCHES} branches are open; go back from one first")
            check(setup.game, setup.players)
        except BadInputError as error:
            self._tell(str(error))
            return
        parent.focus.edited = None
        if isinstance(parent, Session):
            parent.classroom.save_now(parent.live)
        if parent is not waiting[0]:
            parent.close()
        self._cast(setup, parent.stage, like=parent, origin=waiting[0])

    def open_dropped(self, path: Path) -> None:
        session, suffix = self.session, path.suffix.lower()
        if suffix == ".csv" and isinstance(session, Session):
            session.classroom.import_samples(session.live, path)
        elif suffix == ".json" and session:
            session.stage.scene.open_position(session, str(path))
        else:
            try:
                (film := open_film(path)).still(0)
                self._next_setup = Screening(film)
            except BadInputError as error:
                self._tell(str(error))
                return
            self.choose_game(self._next_setup.game.name)
