"""The menu: game, players, difficulty and format."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from agents.agent import Person
from agents.roster import GAMES, Roster
from game.errors import BadInputError
from render import theme
from render.gui import Gui
from render.preferences import Choices
from render.setup import Setup, fresh_seed
from render.stage import Stage

COMPUTER = "computer"  # a seat for whichever bot the difficulty names
NOBODY = "nobody"
LABEL_WIDTH = 92
ROW_WIDTH = 400


class Menu:
    """The choices for one game."""

    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self.seats = [Person.name, COMPUTER, *[NOBODY] * (roster.game.player_counts[-1] - 2)]
        self.level = roster.default_level
        defaults = {name: option.default for name, option in roster.game.describe().items()}
        self.settings = {**defaults, **roster.player(Person.name).kind.preferred_settings}

    @property
    def choices(self) -> Choices:
        return Choices(self.seats, self.level, dict(self.settings))

    def restore(self, choices: Choices) -> None:
        """Unless they could not be chosen here, as after an edit or a change of version."""
        defaults, roster = self.choices, self._roster
        names = {COMPUTER, NOBODY, *(kind.name for kind in roster.agents)}
        fits = len(choices.seats) == len(self.seats) and choices.level in roster.levels
        if not (fits and set(choices.seats) <= names):
            return
        self.seats, self.level = (
            sorted(choices.seats, key=lambda each: each == NOBODY),
            choices.level,
        )
        self.settings |= choices.settings
        try:
            self.setup()
        except BadInputError:
            self.seats, self.level, self.settings = (
                defaults.seats,
                defaults.level,
                dict(defaults.settings),
            )

    def setup(self) -> Setup:
        texts = [
            self._roster.levels[self.level] if seat == COMPUTER else seat
            for seat in self.seats
            if seat != NOBODY
        ]
        players = self._roster.line_up(texts)
        return Setup(self._roster.configure(self.settings, players), players, fresh_seed())

    def show_heading(self, gui: Gui, stage: Stage) -> str:
        """Returns the game that is chosen."""
        gui.text("FORESIGHT", 50, bold=True)
        gui.text(stage.scene.tagline, colour=theme.FAINT_TEXT)
        gui.gap(10)
        gui.label("Game", LABEL_WIDTH, bold=True)
        games = {name.title(): name for name in GAMES}
        return gui.choice("game", games, self._roster.game.name, ROW_WIDTH)

    def show_choices(self, gui: Gui, stage: Stage) -> None:
        gui.gap(6)
        for seat in range(len(self.seats)):
            self._show_seat(gui, seat)
        imgui.begin_disabled(COMPUTER not in self.seats)
        gui.label("Difficulty", LABEL_WIDTH, bold=True)
        levels = {level: level for level in self._roster.levels}
        self.level = gui.choice("level", levels, self.level, ROW_WIDTH)
        imgui.end_disabled()
        gui.gap(6)
        for option, (title, choices) in stage.scene.formats.items():
            gui.label(title, LABEL_WIDTH, bold=True)
            self.settings[option] = gui.choice(option, choices, self.settings[option], ROW_WIDTH)
        gui.gap(10)

    def show_start(self, gui: Gui) -> bool:
        verb = "Play" if Person.name in self.seats else "Watch"
        return gui.button(f"{icons.ICON_FA_PLAY}  {verb}", (LABEL_WIDTH + ROW_WIDTH, 52), lit=True)

    def _show_seat(self, gui: Gui, seat: int) -> None:
        choices = {
            Person.name: ("You", ""),
            COMPUTER: ("Computer", "Plays at the difficulty below"),
        }
        choices |= {
            kind.name: (kind.name, kind.summary)
            for kind in self._roster.agents
            if not issubclass(kind, Person)
        }
        if seat >= self._roster.game.player_counts[0]:
            choices[NOBODY] = ("Nobody", "")
        gui.label(theme.SEAT_NAMES[seat], LABEL_WIDTH, theme.SEAT_COLOURS[seat], bold=True)
        chosen = gui.dropdown(f"seat{seat}", choices, self.seats[seat], ROW_WIDTH)
        if chosen != self.seats[seat]:
            self._fill(seat, chosen)

    def _fill(self, seat: int, chosen: str) -> None:
        """The other seats give way, so that the line-up is always one that can play."""
        kinds = {kind.name: kind for kind in self._roster.agents}
        alone = {name for name, kind in kinds.items() if kind.plays_alone}
        if chosen in alone:
            self.seats, seat = [NOBODY] * len(self.seats), 0
            self.settings.update(kinds[chosen].preferred_settings)
        elif chosen != NOBODY:
            self.seats = [COMPUTER if each in alone else each for each in self.seats]
        self.seats[seat] = chosen
        self.seats.sort(key=lambda each: each == NOBODY)
        seat = min(seat, len(self.seats) - self.seats.count(NOBODY) - 1)
        others = [
            other for other, text in enumerate(self.seats) if text == Person.name and other != seat
        ]
        if self.seats[seat] == Person.name and len(others) >= self._roster.max_people:
            self.seats[others[0]] = COMPUTER
