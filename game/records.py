"""Typed records: one annotated class is the numpy layout, the kernel's view and mypy's.

In a kernel, `body.position` reads and writes a `Vec` by value. In Python the same memory is a
structured array, and `bodies["position"]` is a plain (N, 3) array.
"""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, get_args, get_origin

import numba
import numpy as np
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate
from numba.extending import infer_getattr, intrinsic, lower_getattr, lower_setattr
from numpy.typing import NDArray

from game.vector import VEC_TYPE, Vec

type Array = NDArray[Any]

if TYPE_CHECKING:
    Single = float  # a kernel rounds whatever it stores in such a field
else:
    Single = np.float32

_PLAIN_LAYOUTS = {
    np.uint8: np.uint8,
    Single: np.float32,
    float: np.float64,
    int: np.int64,
    bool: np.bool_,
    Vec: (np.float64, 3),
}


class Record:
    """Fields are numbers, bools, Vecs, records, or `Annotated[list[one of those], count]`."""

    dtype: ClassVar[np.dtype[np.void]]

    def __init_subclass__(cls) -> None:
        fields = cls.__annotations__
        cls.dtype = np.dtype([(name, _layout(kind)) for name, kind in fields.items()], align=True)
        _expose_vectors(cls.dtype, {name for name, kind in fields.items() if kind is Vec})

    @classmethod
    def zeros(cls, shape: int | tuple[int, ...] = 1) -> Array:
        """Kernels take even a single record as an array of one: numba unboxes that faster."""
        return np.zeros(shape, cls.dtype)


def snapshot(records: Array) -> Array:
    """A copy made byte for byte. numpy's own goes field by field, which is many times slower."""
    return np.frombuffer(bytearray(records.view(np.uint8)), records.dtype).reshape(records.shape)


def repeated(record: Array, count: int) -> Array:
    return np.frombuffer(bytearray(record.view(np.uint8)) * count, record.dtype)


def joined(parts: Sequence[Array]) -> Array:
    """One-dimensional arrays of records, end to end and byte for byte."""
    return np.concatenate([part.view(np.uint8) for part in parts]).view(parts[0].dtype)


def leaves(records: Array, name: str = "") -> Iterator[tuple[str, Array]]:
    """A view of each plain field, under a dotted name."""
    if records.dtype.names is None:
        yield name, records
    for field in records.dtype.names or ():
        yield from leaves(records[field], f"{name}.{field}".lstrip("."))


@intrinsic
def copy_record(_: Any, source: Any, target: Any) -> Any:
    """In kernels only. numba's own assignment of a record is compiled byte by byte."""

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> None:
        size = context.get_constant(numba.intp, source.size)
        cgutils.raw_memmove(builder, arguments[1], arguments[0], size, 1, align=1)

    return (numba.void(source, target), generate) if source == target else None


def _layout(kind: Any) -> Any:
    if get_origin(kind) is Annotated:
        items, count = get_args(kind)
        return (_layout(get_args(items)[0]), count)
    return _PLAIN_LAYOUTS.get(kind) or kind.dtype


def _expose_vectors(dtype: np.dtype[np.void], vectors: set[str]) -> None:
    record_type = numba.from_dtype(dtype)

    @infer_getattr
    class Fields(AttributeTemplate):
        key = record_type

        def generic_resolve(self, record: Any, name: str) -> Any:
            return VEC_TYPE if name in vectors else record.typeof(name)

    for name in vectors:
        _lower_vector(record_type, name)


def _lower_vector(record_type: Any, name: str) -> None:
    def address(context: Any, builder: Any, record: Any) -> Any:
        layout = context.get_value_type(VEC_TYPE)
        return cgutils.get_record_member(builder, record, record_type.offset(name), layout)

    @lower_getattr(record_type, name)
    def read(context: Any, builder: Any, _: Any, record: Any) -> Any:
        return builder.load(address(context, builder, record))

    @lower_setattr(record_type, name)
    def write(context: Any, builder: Any, _: Any, arguments: Any) -> None:
        record, value = arguments
        builder.store(value, address(context, builder, record))
