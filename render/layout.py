"""Where things go in the window, and what room the panels leave.

Sizes are in design pixels, those of a 1280x720 window, and scale with the real one.
"""

Point = tuple[float, float]
Size = tuple[int, int]

DESIGN_SIZE = (1280, 720)
SMALLEST_SCALE = 0.3


def scale_for(size: Size) -> float:
    return max(min(size[0] / DESIGN_SIZE[0], size[1] / DESIGN_SIZE[1]), SMALLEST_SCALE)


class Layout:
    def __init__(self) -> None:
        self.size: Size = DESIGN_SIZE  # in the mouse's units
        self.drawable_size: Size = DESIGN_SIZE  # in OpenGL's, which a dense screen has more of
        self.scale = 0.0
        self.reserved = (0.0, 0.0)  # for panels, at the left and the right
        self.reserved_above = self.reserved_below = 0.0
        self.is_beside_menu = False
        self.centre_shift = 0.0  # of the board or the pitch from the middle of the window

    @property
    def density(self) -> Point:
        return self.drawable_size[0] / self.size[0], self.drawable_size[1] / self.size[1]

    def place(self, anchor: Point, offset: Point = (0, 0)) -> Point:
        """A point of the window, from shares of its size and an offset in design pixels."""
        return (
            anchor[0] * self.size[0] + offset[0] * self.scale,
            anchor[1] * self.size[1] + offset[1] * self.scale,
        )

    def free_corner(self) -> Point:
        """An anchor like the window's top left, but clear of the panels that are docked there."""
        left = 0.0 if self.is_beside_menu else self.reserved[0]
        return left * self.scale / self.size[0], self.reserved_above * self.scale / self.size[1]

    def free_area(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom of what scoreboard, toolbar and side panels leave."""
        left, right = self.reserved
        return *self.place((0, 0), (left + 20, 68 + self.reserved_above)), *self.place(
            (1, 1), (-right - 20, -82 - self.reserved_below)
        )
