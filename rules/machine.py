"""Machine operations that Numba has no words for. LLVM lowers them for any processor.

Only kernels can call these. Each is a Numba `intrinsic`: it gets the *types* of a call's arguments,
and returns the call's signature and a function that emits its LLVM instructions.
One with a single caller is here only if it gains 3% or more over a plain loop in that workload.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

Type = Any  # A Numba type.
Typed = tuple[Any, Callable[..., Any]] | None  # None refuses the types.
Context = Any  # Numba's knowledge of how types are laid out in memory.
Values = list[Any]  # The call's arguments, as LLVM values.

_I1 = ir.IntType(1)
_I8 = ir.IntType(8)
_I32 = ir.IntType(32)
_I64 = ir.IntType(64)
_16_BYTES = ir.VectorType(_I8, 16)
_32_BYTES = ir.VectorType(_I8, 32)


def _pointer(
    context: Context, builder: ir.IRBuilder, kind: Type, array: Any, index: Any, target: ir.Type
) -> Any:
    """A pointer to a `target` that begins at `array[index]`."""
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [index]), target.as_pointer())


@intrinsic
def count_bits(_: Context, bits: Type) -> Typed:
    """How many of `bits` are set."""

    def emit(context: Context, builder: ir.IRBuilder, _: object, values: Values) -> Any:
        return builder.ctpop(values[0])

    return types.int64(types.int64), emit


@intrinsic
def lowest_bit(_: Context, bits: Type) -> Typed:
    """The index of the lowest of `bits` that is set; 64 if there is none."""

    def emit(context: Context, builder: ir.IRBuilder, _: object, values: Values) -> Any:
        return builder.cttz(values[0], _I1(0))

    return types.int64(types.int64), emit


@intrinsic
def store_32_flags(_: Context, array: Type, offset: Type, bits: Type) -> Typed:
    """Write the 32 low `bits` to a byte array from `offset` on, one byte each."""

    def emit(context: Context, builder: ir.IRBuilder, _: object, values: Values) -> None:
        flags = builder.bitcast(builder.trunc(values[2], _I32), ir.VectorType(_I1, 32))
        pointer = _pointer(context, builder, array, values[0], values[1], _32_BYTES)
        builder.store(builder.zext(flags, _32_BYTES), pointer, align=1)

    return types.void(array, types.int64, types.int64), emit


@intrinsic
def load_32_flags(_: Context, array: Type, offset: Type) -> Typed:
    """The inverse of `store_32_flags`: a bit for each of 32 bytes that is not zero."""

    def emit(context: Context, builder: ir.IRBuilder, _: object, values: Values) -> Any:
        pointer = _pointer(context, builder, array, values[0], values[1], _32_BYTES)
        flags = builder.icmp_signed("!=", builder.load(pointer, align=1), _32_BYTES(None))
        return builder.zext(builder.bitcast(flags, _I32), _I64)

    return types.int64(array, types.int64), emit


@intrinsic
def lower_16(_: Context, least: Type, at: Type, array: Type, offset: Type, extra: Type) -> Typed:
    """For 16 unsigned bytes, `least[at + i] = min(least[at + i], array[offset + i] + extra)`."""

    def emit(context: Context, builder: ir.IRBuilder, _: object, values: Values) -> None:
        target = _pointer(context, builder, least, values[0], values[1], _16_BYTES)
        source = _pointer(context, builder, array, values[2], values[3], _16_BYTES)
        one_extra = builder.insert_element(_16_BYTES(None), values[4], _I32(0))
        extras = builder.shuffle_vector(one_extra, one_extra, ir.VectorType(_I32, 16)(None))
        old = builder.load(target, align=1)
        new = builder.add(builder.load(source, align=1), extras)
        smaller = builder.select(builder.icmp_unsigned("<", new, old), new, old)
        builder.store(smaller, target, align=1)

    return types.void(least, types.int64, array, types.int64, types.uint8), emit


@intrinsic
def copy_entries(_: Context, target: Type, source: Type, length: Type) -> Typed:
    """Copy the first `length` entries between contiguous arrays of one type that do not overlap."""
    if target.dtype != source.dtype or target.layout != "C" or source.layout != "C":
        return None

    def emit(context: Context, builder: ir.IRBuilder, _: object, values: Values) -> None:
        destination = _pointer(context, builder, target, values[0], _I64(0), _I8)
        origin = _pointer(context, builder, source, values[1], _I64(0), _I8)
        size = builder.mul(values[2], _I64(target.dtype.bitwidth // 8))
        memcpy = builder.module.declare_intrinsic("llvm.memcpy", [origin.type, origin.type, _I64])
        builder.call(memcpy, [destination, origin, size, _I1(0)])

    return types.void(target, source, types.int64), emit


@intrinsic(prefer_literal=True)
def same_bytes(_: Context, left: Type, right: Type, length: Type) -> Typed:
    """Whether two byte arrays agree in their first `length` entries, which must be a constant."""
    if not isinstance(length, types.IntegerLiteral):
        return None
    block = ir.IntType(8 * length.literal_value)

    def emit(context: Context, builder: ir.IRBuilder, _: object, values: Values) -> Any:
        first = builder.load(_pointer(context, builder, left, values[0], _I64(0), block), align=1)
        second = builder.load(_pointer(context, builder, right, values[1], _I64(0), block), align=1)
        return builder.icmp_unsigned("==", first, second)

    return types.boolean(left, right, length), emit


@intrinsic
def prefetch(_: Context, array: Type, row: Type, offset: Type) -> Typed:
    """Ask for the cache line `offset` bytes into `array[row]`. A row past the end does no harm."""

    def emit(context: Context, builder: ir.IRBuilder, _: object, values: Values) -> None:
        fields = context.make_array(array)(context, builder, values[0])
        row_start = builder.mul(values[1], builder.extract_value(fields.strides, 0))
        data = builder.bitcast(fields.data, _I8.as_pointer())
        pointer = builder.gep(data, [builder.add(row_start, values[2])])
        function_type = ir.FunctionType(ir.VoidType(), [pointer.type, _I32, _I32, _I32])
        function = builder.module.declare_intrinsic("llvm.prefetch", [pointer.type], function_type)
        # For reading, into the nearest cache, and of data rather than instructions.
        builder.call(function, [pointer, _I32(0), _I32(3), _I32(1)])

    return types.void(array, types.int64, types.int64), emit


@intrinsic(prefer_literal=True)
def scratch(_: Context, length: Type, dtype: Type) -> Typed:
    """An uninitialised array on the stack, of constant `length`. It must not leave its function."""
    if not isinstance(length, types.IntegerLiteral):
        return None
    array_type = types.Array(dtype.dtype, 1, "C")

    def emit(context: Context, builder: ir.IRBuilder, _: object, values: Values) -> Any:
        element = context.get_data_type(array_type.dtype)
        count = _I64(length.literal_value)
        size = _I64(context.get_abi_sizeof(element))
        with builder.goto_entry_block():  # Anywhere else, a loop would grow the stack.
            data = builder.alloca(element, count)
        data.align = 64
        array = context.make_array(array_type)(context, builder)
        context.populate_array(
            array, data=data, shape=[count], strides=[size], itemsize=size, meminfo=None
        )
        return array._getvalue()  # As in Numba's guide to extensions, despite the underscore.

    return array_type(length, dtype), emit
