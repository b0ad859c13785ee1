"""A seeded storm of input against the real window.

The seed fixes the draws. What they land on also depends on how far the match has run.
"""

import random
from pathlib import Path

from agents.roster import GAMES

KEYS = [
    "p",
    "s",
    "q",
    "a",
    "t",
    "h",
    "h",
    "Tab",
    "c",
    "m",
    "F1",
    "Escape",
    "Return",
    "space",
    "v",
    "x",
    "z",
    "n",
    "o",
    "b",
    "comma",
    "period",
    "minus",
    "equal",
    "bracketleft",
    "bracketright",
    "Up",
    "Down",
    "Left",
    "Right",
    "i",
    "j",
    "k",
    "l",
    "F5",
    "F12",
    "BackSpace",
    "1",
    "9",
    "e",
    "Shift_L",
]
USUAL_SIZE = (640, 360)
SIZES = ((1, 1), (40, 900), (900, 30), (160, 90), (3840, 2160))


class Storm:
    def __init__(self, program, seed):
        self.program, self.random = program, random.Random(seed)
        program.ask("refuses_to_quit.set()")
        program.resize(*USUAL_SIZE)
        self.weights = {
            self.press: 30, self.click_widget: 30, self.click_anywhere: 8, self.drag: 10,
            self.turn_panel: 6, self.roll: 3, self.resize: 3, self.minimise: 1, self.switch_game: 3,
            self.drop_saved_file: 2,
        }  # fmt: skip

    def blow(self, count):
        """Each kind of act comes at least once."""
        acts = list(self.weights)
        acts += self.random.choices(acts, self.weights.values(), k=count - len(acts))
        self.random.shuffle(acts)
        for act in acts:
            act()
            self.program.frames(1)

    def visit_every_game(self):
        """It ends in the same calm state each time, in which figures can be compared."""
        for name in GAMES:
            self._start(name)
            self.program.ask("session.next_heatmap(), setattr(session, 'paused', True)")
            self.program.until("session.view.heatmap")
        self.program.frames(3)

    def _start(self, name):
        program = self.program
        program.ask(f"programme.close_matches(), programme.choose_game({name!r})")
        program.until("programme.stage.is_ready", 120)
        program.ask("programme.menu.__init__(programme.stage.roster), programme.start_from_menu()")
        program.until_playing()

    def _point(self):
        return [self.random.randrange(side) for side in USUAL_SIZE]

    def _widget(self):
        points = self.program.ask("list(buttons.values())") or [self._point()]
        x, y = self.random.choice(points)
        return max(round(x), 0), max(round(y), 0)

    def _click(self, point, button=1):
        self.program.xdotool("mousemove", *point, "click", "--delay", 0, button)

    def press(self):
        self.program.xdotool("key", *self.random.choices(KEYS, k=self.random.randint(1, 3)))

    def click_widget(self):
        self._click(self._widget())

    def click_anywhere(self):
        self._click(self._point(), self.random.choice((1, 1, 2, 3, 8, 9)))

    def roll(self):
        self._click(self._point(), self.random.randint(4, 7))

    def drag(self):
        """Sometimes with a key pressed on the way."""
        start = self.random.choice((self._widget, self._point))()
        button = self.random.choice((1, 1, 2, 3))
        self.program.xdotool("mousemove", *start, "mousedown", button)
        for _ in range(2):
            self.program.frames(1)
            self.program.xdotool("mousemove", *self._point())
            if self.random.random() < 0.3:
                self.press()
        self.program.xdotool("mouseup", button)

    def turn_panel(self):
        if tabs := self.program.ask("tabs()"):
            self._click([max(round(each), 0) for each in self.random.choice(tabs)])

    def resize(self):
        self.program.resize(*self.random.choice(SIZES))
        self.press()
        self.program.resize(*USUAL_SIZE)

    def minimise(self):
        """Unmapping is what a window manager does for it."""
        self.program.xdotool("windowunmap", "--sync", self.program.window)
        self.program.frames(2)
        self.program.xdotool("windowmap", "--sync", self.program.window)

    def drop_saved_file(self):
        self.program.press("F5")
        folder = Path(self.program.environment["XDG_DOCUMENTS_DIR"])
        if files := sorted(folder.glob("*.*")):
            self.program.drop(self.random.choice(files))

    def switch_game(self):
        """Through the menu, unless a list or a field has the keys."""
        if not self.program.ask("programme.in_menu"):
            self.program.press("Escape")
        for label in (f"{self.random.choice(GAMES).title()}##game", "  Play", "  Watch"):
            self.program.frames(2)
            for x, y in self.program.ask(
                f"[buttons[each] for each in buttons if {label!r} in each]"
            ):
                self._click((max(round(x), 0), max(round(y), 0)))
