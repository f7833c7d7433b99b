"""Each intrinsic does what NumPy does. The check on the oldest Numba relies on this."""

import numpy as np
from logikato.rules import machine
from logikato.rules.compiler import compiled


@compiled
def use_all(bits, flags, least, source):
    machine.store_32_flags(flags, 1, bits)
    machine.lower_16(least, 2, source, 3, np.uint8(5))
    machine.prefetch(source, 1000, 0)
    copy = machine.scratch(20, np.uint8)
    machine.copy_entries(copy, source, 20)
    copy[19] += 1
    same = machine.same_bytes(copy, source, 19), machine.same_bytes(copy, source, 20)
    return machine.count_bits(bits), machine.lowest_bit(bits), machine.load_32_flags(flags, 1), same


def test_intrinsics_agree_with_numpy():
    bits = 0x80F0_0A04
    flags = np.full(34, 7, np.int8)
    least = np.full(20, 15, np.uint8)
    source = np.arange(20, dtype=np.uint8)
    assert use_all(bits, flags, least, source) == (8, 2, bits, (True, False))
    assert flags.tolist() == [7, *(bits >> np.arange(32) & 1), 7]
    assert least.tolist() == [15, 15, *np.minimum(source[3:19] + 5, 15), 15, 15]
