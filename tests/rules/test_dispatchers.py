"""Kernels behave as Numba's own do, although most never get machine code of their own."""

import pickle
import signal

import numpy as np
import pytest
from logikato.rules.dispatchers import _EntryLibrary

HEAD = "import numba, numpy as np\nfrom logikato.rules.compiler import *\n"


def test_only_a_call_from_python_makes_machine_code(tiny):
    module = tiny.load()
    assert module.top(1) == 20
    assert [path.name[:4] for path in tiny.kept() if path.suffix == ".entry"] == ["top-"]
    assert module.leaf.leaf(1) == tiny.load().leaf.leaf(1) == 2


def test_literals_and_signed_integers_share_one_compilation(tiny):
    source = """
twice = compiled(lambda x: 2 * x)
total = compiled(lambda a: twice(3) + twice(4) + twice(a[0]) + twice(x=np.int16(a[1])))
"""
    tiny.write({"sums.py": HEAD + source})
    module = tiny.load("sums")
    assert module.total(np.array([-128, 127], np.int8)) == 12
    assert len(module.twice.body.signatures) == 1


def test_a_kernel_that_needs_a_literal_gets_it(tiny):
    source = """
from logikato.rules.machine import scratch
room = compiled(lambda size: len(scratch(size, np.int8)))
forced = compiled(lambda size: numba.literally(size))
total = compiled(lambda: room(3) + room(40) + forced(500))
"""
    tiny.write({"sums.py": HEAD + source})
    assert tiny.load("sums").total() == 543


RECURSION = """
@compiled
def factorial(n):
    return 1 if n < 2 else n * factorial(n - 1)

@compiled
def is_even(n):
    return True if n == 0 else is_odd(n - 1)

@compiled
def is_odd(n):
    return False if n == 0 else is_even(n - 1)

both = compiled(lambda n: (factorial(np.uint8(n)), factorial(3), is_even(n), is_odd(n)))
"""


def test_recursive_kernels_work_also_from_the_cache(tiny):
    tiny.write({"loops.py": HEAD + RECURSION})
    assert tiny.load("loops").both(5) == (120, 6, False, True)
    code = "from tiny.loops import *; print(both(4), is_odd(7), factorial(np.uint8(3)))"
    assert tiny.run(code)[0] == "(24, 6, True, False) True 6"


def test_a_called_kernel_can_print_and_raise_also_from_the_cache(tiny):
    source = """
@compiled
def check(x):
    print(x)
    if x < 0:
        raise ValueError("negative")

one, other = compiled(lambda x: check(x)), compiled(lambda x: check(x + 1))
"""
    tiny.write({"loud.py": HEAD + source})
    with pytest.raises(ValueError, match="negative"):
        tiny.load("loud").one(-1)
    code = """
from tiny.loud import *
one(1), other(1)
try: other(-2)
except ValueError as e: print(e)
"""
    assert tiny.run(code)[0].split() == ["1", "2", "-1", "negative"]


def test_a_kernel_takes_no_options_from_its_first_caller(tiny):
    source = """
exact = compiled(lambda x, y: (x + y) - y)
loose = compiled_floats(lambda x, y: exact(x, y))
"""
    tiny.write({"floats.py": HEAD + source})
    module = tiny.load("floats")
    module.loose(1.0, 1e30)
    assert module.exact(1.0, 1e30) == 0


def test_plain_numba_code_can_call_a_kernel_and_pickle_can_carry_one(tiny):
    tiny.write({"plain.py": HEAD + "from .top import top\ncall = numba.njit(lambda x: top(x))"})
    module = tiny.load("plain")
    assert module.call(1) == pickle.loads(pickle.dumps(module.top))(1) == 20


def test_kernels_work_where_the_jit_is_disabled_for_other_code(tiny):
    source = """
from logikato.rules.machine import count_bits
bits = compiled(lambda x: max(count_bits(x), 1))
"""
    code = HEAD + source + "\nprint(bits(7), numba.njit(lambda: 0).__class__.__name__)"
    assert tiny.run(code, NUMBA_DISABLE_JIT="1")[0] == "3 function"


def test_ctrl_c_while_compiling_stays_a_keyboard_interrupt(tiny, monkeypatch):
    def interrupted(library, name, value):
        if name == "_compiled" and value:  # set in a callback from LLVM, which drops exceptions
            signal.raise_signal(signal.SIGINT)
        vars(library)[name] = value

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(_EntryLibrary, "__setattr__", interrupted)
            tiny.load().top(1)
    finally:
        assert signal.signal(signal.SIGINT, before) is signal.default_int_handler
    kept = tiny.kept()
    assert tiny.load().top(1) == 20 and tiny.kept() == kept
