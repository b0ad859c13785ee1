"""A 3D vector whose operators work alike in Python and in kernels."""

import math
import operator
from collections.abc import Callable
from typing import Any, NamedTuple

import numba
from numba.extending import overload

from game.kernels import OPTIONS, inlined


class Vec(NamedTuple):
    """Build it from floats only: to numba, a Vec that holds an int is another type."""

    x: float
    y: float
    z: float

    def __add__(self, other: Vec) -> Vec:  # type: ignore[override]
        return Vec(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: Vec) -> Vec:
        return Vec(self.x - other.x, self.y - other.y, self.z - other.z)

    def __mul__(self, factor: float) -> Vec:  # type: ignore[override]
        return Vec(self.x * factor, self.y * factor, self.z * factor)

    def __truediv__(self, divisor: float) -> Vec:
        return Vec(self.x / divisor, self.y / divisor, self.z / divisor)


ZERO = Vec(0.0, 0.0, 0.0)
UP = Vec(0.0, 1.0, 0.0)
VEC_TYPE = numba.typeof(ZERO)


def _compile_operator(method: Callable[..., Vec], *operators: Callable[..., Any]) -> None:
    def choose(left: Any, right: Any) -> Callable[..., Vec] | None:
        return method if left == VEC_TYPE else None

    for each in operators:
        overload(each, jit_options={"forceinline": True, **OPTIONS}, strict=False)(choose)


_compile_operator(Vec.__add__, operator.add, operator.iadd)
_compile_operator(Vec.__sub__, operator.sub, operator.isub)
_compile_operator(Vec.__mul__, operator.mul)
_compile_operator(Vec.__truediv__, operator.truediv)


@inlined
def dot(a: Vec, b: Vec) -> float:
    return a.x * b.x + a.y * b.y + a.z * b.z


@inlined
def length(a: Vec) -> float:
    return math.sqrt(dot(a, a))


@inlined
def capped(a: Vec, longest: float) -> Vec:
    """The same direction, no longer than `longest`."""
    squared = dot(a, a)
    return a * (longest / math.sqrt(squared)) if squared > longest * longest else a


@inlined
def scaled_to(a: Vec, size: float) -> Vec:
    """The same direction with this length. Zero stays zero."""
    squared = dot(a, a)
    return a * (size / math.sqrt(squared)) if squared > 0 else a


@inlined
def flat(a: Vec) -> Vec:
    return Vec(a.x, 0.0, a.z)


@inlined
def row_vector(rows: Any, index: int) -> Vec:
    """From an (N, 3) array of float64."""
    return Vec(rows[index, 0], rows[index, 1], rows[index, 2])
