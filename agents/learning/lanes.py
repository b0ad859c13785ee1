"""A network layer of fixed size, with all its sums held in vector registers.

numba keeps a loop's sums in memory, which takes several times as long.
"""

from typing import Any

import numba
from llvmlite import ir
from numba.extending import intrinsic

FLAGS = ("reassoc", "contract", "nsz")


def _layer(*, rectified: bool) -> Any:
    @intrinsic
    def layer(_: Any, weights: Any, inputs: Any, outputs: Any) -> Any:
        """For three float32 fields of records. The weights are laid out as in a Network."""
        (sources,), (units,) = inputs.shape, outputs.shape
        lanes, index = ir.VectorType(ir.FloatType(), units), ir.IntType(32)

        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
            matrix, given, made = (
                context.make_array(kind)(context, builder, value).data
                for kind, value in zip(signature.args, arguments, strict=True)
            )

            def row(start: Any, number: int) -> Any:
                first = builder.gep(start, [index(number * units)])
                return builder.bitcast(first, lanes.as_pointer())

            sums = builder.load(row(matrix, sources), align=4)
            for source in range(sources):
                value = builder.load(builder.gep(given, [index(source)]))
                single = builder.insert_element(lanes(None), value, index(0))
                spread = builder.shuffle_vector(single, single, ir.VectorType(index, units)(None))
                product = builder.fmul(
                    spread, builder.load(row(matrix, source), align=4), flags=FLAGS
                )
                sums = builder.fadd(sums, product, flags=FLAGS)
            if rectified:
                is_active = builder.fcmp_ordered(">", sums, lanes(None))
                sums = builder.select(is_active, sums, lanes(None))
            builder.store(sums, row(made, 0), align=4)

        fits = weights.shape == ((sources + 1) * units,)
        return (numba.void(weights, inputs, outputs), generate) if fits else None

    return layer


linear_layer, rectified_layer = _layer(rectified=False), _layer(rectified=True)
