"""A film in the window."""

from collections.abc import Callable

from agents.league.live import View
from agents.roster import Player
from game.recording import Film
from game.text import printable
from render.playhead import Playhead
from render.setup import Screening
from render.sound import Speaker
from render.stage import Stage
from render.viewing import Viewing


class Replay(Viewing):
    playhead: Playhead

    def __init__(
        self, stage: Stage, screening: Screening, speaker: Speaker, tell: Callable[[str], None]
    ) -> None:
        film = self._film = screening.film
        stage.scene.begin(film.game, backdrop=False)
        super().__init__(stage, film.game, len(film.players), film.seed, speaker, tell)
        self._players = [stage.roster.bot_named_in_file(name) for name in film.players]
        self.playhead = Playhead(film)
        self.playhead.seek(screening.tick)
        self.view = self.playhead.view()
        self.paused = screening.tick > 0
        self.update(0.0)
        if film.is_cut_off:
            tell(f"The file is cut off. It is whole up to tick {self.playhead.last:,}")

    def title(self, seat: int) -> str:
        return printable(self._film.players[seat])

    def player(self, seat: int) -> Player | None:
        return self._players[seat]

    def film(self, first: int = 0) -> Film:
        return self._film

    @property
    def span(self) -> tuple[int, int]:
        return self.playhead.first, self.playhead.last

    def advance(self, seconds: float) -> View:
        return self.move_playhead(self.playhead, seconds)
