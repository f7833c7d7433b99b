"""LLVM's stack colouring stays off, because it can let two live arrays overlap.

Older versions of LLVM also merge arrays while inlining, so `.ci/oldest.sh` leaves this out.
"""

import numpy as np
from logikato.rules.compiler import as_int, compiled
from logikato.rules.machine import scratch


@compiled
def note_address(addresses, index):
    room = scratch(64, np.int64)
    addresses[index] = room.ctypes.data


@compiled
def note_two_addresses(addresses):
    note_address(addresses, as_int(0))
    note_address(addresses, as_int(1))


def test_the_scratch_arrays_of_inlined_kernels_share_no_memory():
    addresses = np.zeros(2, np.int64)
    note_two_addresses(addresses)
    assert abs(addresses[0] - addresses[1]) >= 64 * 8
