"""Colours, shared by panels and scenes."""

type Colour = tuple[float, float, float, float]

# Blue against orange stays distinct under every common colour blindness, and the two differ in
# lightness too. The third and fourth seats continue the Okabe-Ito palette.
SEAT_COLOURS: tuple[Colour, ...] = (
    (0.16, 0.50, 1.00, 1.0),
    (1.00, 0.60, 0.10, 1.0),
    (0.00, 0.70, 0.52, 1.0),
    (0.86, 0.50, 0.70, 1.0),
)
SEAT_NAMES = ("Blue", "Orange", "Green", "Pink")

NIGHT: Colour = (0.020, 0.028, 0.060, 1.0)
BOARD: Colour = (0.050, 0.075, 0.140, 1.0)
PANEL: Colour = (0.045, 0.062, 0.115, 0.90)
POPUP: Colour = (0.090, 0.120, 0.200, 1.0)
BUTTON: Colour = (0.130, 0.170, 0.270, 1.0)
BUTTON_HOVER: Colour = (0.210, 0.270, 0.410, 1.0)
ACCENT: Colour = (0.130, 0.440, 0.920, 1.0)
ACCENT_HOVER: Colour = (0.230, 0.540, 1.000, 1.0)
TEXT: Colour = (0.950, 0.965, 1.000, 1.0)
FAINT_TEXT: Colour = (0.620, 0.680, 0.790, 1.0)
GOOD: Colour = (0.300, 0.850, 0.600, 1.0)
BAD: Colour = (1.000, 0.420, 0.420, 1.0)
CLEAR: Colour = (0.0, 0.0, 0.0, 0.0)
HIGHLIGHT: Colour = (1.000, 0.930, 0.350, 1.0)


def faded(colour: Colour, alpha: float) -> Colour:
    return colour[0], colour[1], colour[2], alpha


def shaded(colour: Colour, light: float) -> Colour:
    return colour[0] * light, colour[1] * light, colour[2] * light, 0.95
