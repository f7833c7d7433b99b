"""Kernels behave as Numba's own functions do, and leave Numba as it was for other code."""

import ast
import pickle
import signal
from pathlib import Path

import cloudpickle
import logikato
import numba
import numpy as np
import pytest
from logikato import LogikatoError
from logikato.rules.compiler import compiled, watch_compiling
from numba.core import event

HEAD = "import numba, numpy as np\nfrom logikato.rules.compiler import *\n"


def test_each_kind_of_argument_gets_code_of_its_own(tiny):
    tiny.write({"sums.py": HEAD + "add = compiled(lambda values, extra=1: values[1] + extra)"})
    add = tiny.load("sums").add
    numbers = np.arange(6)
    assert add(numbers) == 2
    assert add(numbers, 0.5) == add(extra=np.float32(0.5), values=numbers) == 1.5
    assert add(numbers[::2]) == 3
    assert add(numbers / 2) == 1.5
    assert add((0, 4)) == 5
    assert add((0, 4.5)) == 5.5


def test_literals_and_signed_integers_share_one_compilation(tiny):
    source = """
twice = compiled(lambda x: 2 * x)
total = compiled(lambda a: twice(3) + twice(4) + twice(a[0]) + twice(x=np.int16(a[1])))
"""
    tiny.write({"sums.py": HEAD + source})
    assert tiny.load("sums").total(np.array([-128, 127], np.int8)) == 12
    assert len(tiny.kept()) == 2


def test_a_kernel_that_needs_a_literal_gets_it(tiny):
    source = """
from logikato.rules.machine import scratch
room = compiled(lambda size: len(scratch(size, np.int8)))
total = compiled(lambda: room(3) + room(40))
"""
    tiny.write({"sums.py": HEAD + source})
    assert tiny.load("sums").total() == 43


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

factorials = compiled(lambda n: (factorial(np.uint8(n)), factorial(3)))
parity = compiled(lambda n: (is_even(n), is_odd(n)))
"""


def test_recursive_kernels_work_also_in_a_later_process(tiny):
    tiny.write({"loops.py": HEAD + RECURSION})
    module = tiny.load("loops")
    assert (module.factorials(5), module.parity(5)) == ((120, 6), (False, True))
    printed, notices = tiny.run("from tiny.loops import *; print(factorials(4), parity(4))")
    assert printed == "(24, 6) (True, False)"
    assert "recurses through another kernel" in notices[-1]


def test_a_typing_error_shows_the_line_that_has_it(tiny):
    tiny.edit("deep/leaf.py", "x + STEP", "x + 'text'")
    with pytest.raises(numba.TypingError, match=r"leaf\.py.*9"):
        tiny.load().top(1)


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


def test_cloudpickle_carries_a_kernel_that_no_module_names(tiny):
    assert pickle.loads(cloudpickle.dumps(compiled(lambda x: x + 1)))(1) == 2


def test_a_disabled_jit_is_named(tiny, monkeypatch):
    monkeypatch.setattr(numba.config, "DISABLE_JIT", 1)
    with pytest.raises(LogikatoError, match="unset NUMBA_DISABLE_JIT"):
        tiny.load().top(1)


def test_ctrl_c_while_compiling_waits_for_the_kernel_and_keeps_it(tiny):
    class InterruptOnce(event.Listener):
        has_interrupted = False

        def on_start(self, started):
            if started.data["qualname"].startswith("leaf") and not self.has_interrupted:
                self.has_interrupted = True
                signal.raise_signal(signal.SIGINT)

        def on_end(self, ended):
            pass

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with (
            event.install_listener("numba:run_pass", InterruptOnce()),
            pytest.raises(KeyboardInterrupt),
        ):
            tiny.load().top(1)
    finally:
        assert signal.signal(signal.SIGINT, before) is signal.default_int_handler
    assert [path.name[:4] for path in tiny.kept()] == ["leaf"]
    assert tiny.load().top(1) == 20


def test_compiling_can_be_watched_also_that_of_other_numba_code(tiny):
    module, heard = tiny.load(), []
    with watch_compiling(lambda: heard.append("start"), lambda: heard.append("end")):
        module.top(1)
        module.top(2)
        assert heard == ["start", "end"]
        numba.njit(lambda: 0)()
    assert heard == ["start", "end"] * 2


def test_only_the_event_api_is_imported_from_numbas_core():
    root = Path(logikato.__file__).parent
    packages = [path.parent for path in root.glob("*/__init__.py")]
    imports = {
        ast.unparse(node)
        for package in packages
        for path in package.rglob("*.py")
        if "numba.core" in path.read_text(encoding="utf-8")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Import | ast.ImportFrom) and "numba.core" in ast.unparse(node)
    }
    assert imports == {"from numba.core import event"}
