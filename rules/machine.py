"""Machine operations that Numba has no words for. LLVM lowers them for any processor.

One with a single caller is here only if it gains 3% or more over a plain loop in that workload.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_I8, _I32, _I64 = ir.IntType(8), ir.IntType(32), ir.IntType(64)
_FALSE = ir.Constant(ir.IntType(1), 0)


def _address(context: Any, builder: Any, kind: Any, array: Any, offset: Any, target: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [offset]), target.as_pointer())


def _spread(builder: Any, value: Any, vector: Any) -> Any:
    first = builder.insert_element(vector(None), value, _I32(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_I32, vector.count)(None))


@intrinsic
def count_bits(_: Any, bits: Any) -> Any:
    """How many bits are set."""
    return types.int64(types.int64), lambda context, builder, sig, args: builder.ctpop(args[0])


@intrinsic
def lowest_bit(_: Any, bits: Any) -> Any:
    """The index of the lowest set bit; 64 if there is none."""
    return types.int64(types.int64), lambda _, builder, sig, args: builder.cttz(args[0], _FALSE)


@intrinsic
def store_32_flags(_: Any, array: Any, offset: Any, bits: Any) -> Any:
    """Write the 32 low bits of `bits` to a byte array, one byte each."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        vector = ir.VectorType(_I8, 32)
        flags = builder.bitcast(builder.trunc(args[2], _I32), ir.VectorType(ir.IntType(1), 32))
        address = _address(context, builder, array, args[0], args[1], vector)
        builder.store(builder.zext(flags, vector), address, align=1)

    return types.void(array, types.int64, types.int64), generate


@intrinsic
def load_32_flags(_: Any, array: Any, offset: Any) -> Any:
    """The inverse of `store_32_flags`: a bit for each of 32 bytes that is not zero."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector = ir.VectorType(_I8, 32)
        flags = builder.load(_address(context, builder, array, args[0], args[1], vector), align=1)
        bits = builder.bitcast(builder.icmp_signed("!=", flags, vector(None)), _I32)
        return builder.zext(bits, _I64)

    return types.int64(array, types.int64), generate


@intrinsic
def lower_16(_: Any, least: Any, at: Any, array: Any, offset: Any, extra: Any) -> Any:
    """Lower 16 unsigned bytes from `least[at]` on to at most `extra` plus those from `offset`."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        vector = ir.VectorType(_I8, 16)
        target = _address(context, builder, least, args[0], args[1], vector)
        source = _address(context, builder, array, args[2], args[3], vector)
        old = builder.load(target, align=1)
        new = builder.add(builder.load(source, align=1), _spread(builder, args[4], vector))
        builder.store(builder.select(builder.icmp_unsigned("<", new, old), new, old), target, 1)

    return types.void(least, types.int64, array, types.int64, types.uint8), generate


@intrinsic
def copy_entries(_: Any, target: Any, source: Any, length: Any) -> Any:
    """Copy the first `length` entries between contiguous arrays of one type that do not overlap."""
    if target.dtype != source.dtype or target.layout != "C" or source.layout != "C":
        return None

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        to, start = (
            _address(context, builder, kind, array, _I64(0), _I8)
            for kind, array in ((target, args[0]), (source, args[1]))
        )
        cgutils.raw_memcpy(builder, to, start, args[2], target.dtype.bitwidth // 8)

    return types.void(target, source, types.int64), generate


@intrinsic(prefer_literal=True)
def same_bytes(_: Any, one: Any, other: Any, length: Any) -> Any:
    """Whether two byte arrays agree in their first entries, of which there is a constant number."""
    if not isinstance(length, types.IntegerLiteral):
        return None

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        block = ir.IntType(8 * length.literal_value)
        first, second = (
            builder.load(_address(context, builder, kind, array, _I64(0), block), align=1)
            for kind, array in ((one, args[0]), (other, args[1]))
        )
        return builder.icmp_unsigned("==", first, second)

    return types.boolean(one, other, length), generate


@intrinsic
def prefetch(_: Any, array: Any, row: Any, offset: Any) -> Any:
    """Ask for the cache line `offset` bytes into a row. A row past the end does no harm."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        fields = context.make_array(array)(context, builder, args[0])
        start = builder.mul(args[1], builder.extract_value(fields.strides, 0))
        data = builder.bitcast(fields.data, _I8.as_pointer())
        address = builder.gep(data, [builder.add(start, args[2])])
        kind = ir.FunctionType(ir.VoidType(), [address.type, _I32, _I32, _I32])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, _I32(0), _I32(3), _I32(1)])

    return types.void(array, types.int64, types.int64), generate


@intrinsic(prefer_literal=True)
def scratch(_: Any, length: Any, dtype: Any) -> Any:
    """An uninitialised array on the stack, of constant length. It must not leave its function."""
    if not isinstance(length, types.IntegerLiteral):
        return None
    kind = types.Array(dtype.dtype, 1, "C")

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        element = context.get_data_type(kind.dtype)
        size = context.get_abi_sizeof(element)
        data = cgutils.alloca_once(builder, element, size=length.literal_value)
        data.align = 64
        array = context.make_array(kind)(context, builder)
        shape, step = [_I64(length.literal_value)], _I64(size)
        context.populate_array(
            array, data=data, shape=shape, strides=[step], itemsize=step, meminfo=None
        )
        return array._getvalue()

    return kind(length, dtype), generate
