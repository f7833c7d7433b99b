"""Machine operations that Numba has no words for. LLVM lowers them for any processor."""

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


@intrinsic
def count_bits(_: Any, bits: Any) -> Any:
    """How many bits are set."""
    return types.int64(types.int64), lambda context, builder, sig, args: builder.ctpop(args[0])


@intrinsic
def lowest_bit(_: Any, bits: Any) -> Any:
    """The index of the lowest set bit; 64 if there is none."""
    return types.int64(types.int64), lambda _, builder, sig, args: builder.cttz(args[0], _FALSE)


@intrinsic
def index_of(_: Any, field: Any, value: Any) -> Any:
    """The first index of `value` in a record's integer field; its length if absent."""
    length = field.shape[0]

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector = ir.VectorType(ir.IntType(field.dtype.bitwidth), length)
        address = _address(context, builder, field, args[0], _I64(0), vector)
        entries = builder.load(address, align=1)
        wanted = builder.insert_element(vector(None), args[1], _I32(0))
        wanted = builder.shuffle_vector(wanted, wanted, ir.VectorType(_I32, length)(None))
        hits = builder.bitcast(builder.icmp_signed("==", entries, wanted), ir.IntType(length))
        index = builder.cttz(hits, _FALSE)
        return builder.trunc(index, _I64) if length > 64 else builder.zext(index, _I64)

    return types.int64(field, field.dtype), generate


@intrinsic
def store_four(_: Any, array: Any, offset: Any, word: Any) -> Any:
    """Write the four low bytes of `word` to a byte array, lowest first."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        address = _address(context, builder, array, args[0], args[1], _I32)
        builder.store(builder.trunc(args[2], _I32), address, align=1)

    return types.void(array, types.int64, types.int64), generate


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
        context.populate_array(
            array, data=data, shape=[_I64(length.literal_value)], strides=[_I64(size)],
            itemsize=_I64(size), meminfo=None,
        )  # fmt: skip
        return array._getvalue()

    return kind(length, dtype), generate
