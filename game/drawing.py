"""What an outside bot asks to have drawn: the official JSON list of spheres, lines and text."""

from typing import Annotated, NamedTuple

import msgspec

Number = Annotated[float, msgspec.Meta(ge=-1e9, le=1e9)]


class Sphere(msgspec.Struct):
    x: Number
    y: Number
    z: Number
    radius: Number
    r: Number = 1
    g: Number = 1
    b: Number = 1
    a: Number = 1


class Line(msgspec.Struct):
    x1: Number
    y1: Number
    z1: Number
    x2: Number
    y2: Number
    z2: Number
    width: Number = 1
    r: Number = 1
    g: Number = 1
    b: Number = 1
    a: Number = 1


class Shape(msgspec.Struct, rename="pascal", omit_defaults=True):
    sphere: Sphere | None = None
    line: Line | None = None
    text: str | None = None


class Drawing(NamedTuple):
    """Kept as it was sent, since most drawings are never looked at."""

    seat: int
    source: str
    mirrored: bool = False  # drawn with z negated, as the second player sees the pitch

    def shapes(self) -> list[Shape]:
        """As on the official runner, anything that is not such a list is shown as text."""
        try:
            return msgspec.json.decode(self.source, type=list[Shape])
        except msgspec.DecodeError, RecursionError:
            return [Shape(text=self.source)]
