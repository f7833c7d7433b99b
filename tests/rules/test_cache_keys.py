"""Whatever changes a kernel's result changes its key, and nothing else does."""

import shutil

import numpy as np
import pytest
from logikato.rules.compiler import instantiate

HEAD = """
import collections, enum, numba, numpy as np
from numba import types
from numba.extending import intrinsic, overload, register_jitable
from logikato.rules.compiler import *
"""
# Each defines `part(x)`, and the edit from ONE to TWO makes part(1) go from 1 to 2.
PARTS = {
    "a rule": "part = compiled(lambda x: x * ONE)",
    "a pasted rule": "@compiled_slice\ndef part(x): return x * ONE",
    "a plain Numba function": "part = numba.njit(lambda x: x * ONE)",
    "a constant": "K = ONE\npart = compiled(lambda x: x * K)",
    "a default": "@compiled\ndef part(x, k=ONE): return x * k",
    "a closure": "part = (lambda k: compiled(lambda x: x * k))(ONE)",
    "an inner function": "K = ONE\n@compiled\ndef part(x):\n def get(): return K\n return get()",
    "the middle of a long array": """
TABLE = np.zeros(5000, np.int64)
TABLE[2500] = ONE
part = compiled(lambda x: TABLE[2499 + x])""",
    "the fields of a tuple": """
PAIR = collections.namedtuple("Pair", ["", "a b", "b a"][ONE])(1, 2)
part = compiled(lambda x: PAIR.a)""",
    "an enum": "class Kind(enum.IntEnum): A = ONE\npart = compiled(lambda x: Kind.A.value)",
    "a module under another name": """
from .deep import leaf
leaf.K = ONE
@compiled
def part(x):
    other = leaf
    return other.K""",
    "which of two kernels has a name": """
one, two = compiled(lambda x: 1), compiled(lambda x: 2)
first, second = [None, (one, two), (two, one)][ONE]
part = compiled(lambda x: first(x) + 0 * second(x))""",
    "a helper of an intrinsic": """
def factor(): return ONE
@intrinsic
def part(_, x):
    return types.int64(types.int64), lambda c, b, s, args: args[0].type(factor())""",
    "a constant of a jitable": "K = ONE\n@register_jitable\ndef part(x): return x * K",
    "the signature of a plain Numba function": """
part = numba.njit([None, "int64(int64)", "float64(int64)"][ONE])(lambda x: x + 0.5)
part = (lambda plain: compiled(lambda x: round(plain(x))))(part)""",
}
CALLER = HEAD + "from .part import part\ncall = compiled(lambda x: part(x))"


@pytest.mark.parametrize("source", PARTS.values(), ids=PARTS)
def test_an_edit_takes_effect(tiny, source, capsys):
    for value in (1, 2):
        tiny.write({"part.py": HEAD + source.replace("ONE", str(value)), "caller.py": CALLER})
        assert tiny.load("caller").call(1) == value
    kept = tiny.kept()
    assert tiny.load("caller").call(1) == 2
    assert tiny.kept() == kept
    assert "cannot" not in capsys.readouterr().err


def test_overloads_are_never_stale_because_nothing_that_may_use_them_is_kept(tiny, capsys):
    source = """
def part(x): raise NotImplementedError
@overload(part)
def _(x): return lambda x: x * 2
first, second = compiled(lambda x: part(x)), compiled(lambda x: part(x) + 1)
"""
    tiny.write({"part.py": HEAD + source})
    module = tiny.load("part")
    assert (module.first(1), module.second(1)) == (2, 3)
    assert not tiny.kept()
    assert capsys.readouterr().err.count("an edit to tiny.part._.<locals>.<lambda> would go") == 1


def test_an_edit_in_a_nested_folder_recompiles_only_what_uses_it(tiny):
    assert tiny.load().top(1) == 20
    tiny.edit("deep/leaf.py", "STEP = 1", "STEP = 2")
    assert tiny.load().top(1) == 30
    before = tiny.kept()
    tiny.edit("top.py", "10 *", "100 *")
    assert tiny.load().top(1) == 300
    assert {path.name[:4] for path, _ in tiny.kept().items() - before.items()} == {"top_"}


def test_comments_docstrings_and_other_code_recompile_nothing(tiny):
    tiny.edit("deep/leaf.py", "(x):\n", '(x):\n    """One more."""\n')
    assert tiny.load().top(1) == 20
    kept = tiny.kept()
    tiny.edit("deep/leaf.py", '"""One more."""', '"""The next."""\n    # Why.')
    tiny.edit("deep/leaf.py", "STEP = 1", "STEP = 1\nUNUSED = 5\ndef read_catalogue(): pass")
    assert tiny.load().top(1) == 20 and tiny.kept() == kept


def test_a_file_edited_after_its_import_poisons_nothing(tiny):
    source = HEAD + PARTS["a constant of a jitable"]
    tiny.write({"part.py": source.replace("ONE", "1"), "caller.py": CALLER})
    early = tiny.load("caller")
    tiny.write({"part.py": source.replace("ONE", "2")})
    assert (early.call(1), tiny.load("caller").call(1)) == (1, 2)


def test_a_constant_reassigned_at_run_time_poisons_nothing(tiny, capsys):
    module = tiny.load()
    assert module.leaf.leaf(1) == 2
    module.leaf.STEP = 5
    assert module.top(1) == 20  # Numba keeps the constant that it saw first
    assert module.top(1.0) == 60
    assert capsys.readouterr().err.count("what leaf uses changed") == 1
    assert tiny.load().top(1.0) == 20
    tiny.edit("deep/leaf.py", "STEP = 1", "STEP = 5")
    assert tiny.load().top(1) == 60


def test_templates_of_two_games_do_not_collide(tiny):
    template = "core = placeholder(globals(), 'core')\nplay = compiled(lambda: core.rule())"
    games = {f"game{n}.py": HEAD + f"rule = compiled(lambda: {n})" for n in (1, 2)}
    tiny.write({"template.py": HEAD + template, **games})
    for number in (1, 2, 1):  # even under one name
        core = tiny.load(f"game{number}")
        loops = instantiate(__import__("tiny.template").template, "same", core=core)
        assert loops.play() == number


def test_arguments_that_differ_only_in_field_names_do_not_collide(tiny):
    tiny.write({"first.py": HEAD + "first = compiled(lambda pair: pair.a)"})
    for fields, expected in (("a b", 1), ("b a", 2)):
        tiny.write({"pair.py": HEAD + f"Pair = collections.namedtuple('Pair', {fields!r})"})
        first = tiny.load("first").first
        assert first(__import__("tiny.pair").pair.Pair(1, 2)) == expected
        assert first(np.array([(1, 2)], [(name, "i8") for name in fields.split()])[0]) == expected


@pytest.mark.filterwarnings("ignore:Cannot cache")
def test_a_huge_array_works_with_a_notice(tiny, capsys):
    tiny.write({"odd.py": HEAD + "TABLE = np.arange(10**6)\nlook = compiled(lambda x: TABLE[x])"})
    assert tiny.load("odd").look(7) == 7
    assert not tiny.kept()
    assert capsys.readouterr().err.count("holds an address") == 1


def test_other_processors_and_bounds_checks_keep_their_code_apart(tiny):
    tiny.write({"peek.py": HEAD + "peek = compiled(lambda array: array[2])"})
    code = """
from tiny.peek import *
try: print(peek(np.arange(4)[:2]))
except IndexError: print("noticed")
"""
    tiny.load("peek").peek(np.arange(4))
    usual = tiny.kept()
    assert tiny.run(code, NUMBA_BOUNDSCHECK="1")[0] == "noticed"
    assert tiny.run(code, NUMBA_CPU_NAME="generic")[0] == "2"
    assert usual.items() < tiny.kept().items()
    assert len(tiny.kept()) == 3


def test_keys_are_the_same_in_another_process_and_place(tiny, tmp_path):
    assert tiny.load().top(1) == 20
    kept = tiny.kept()
    tiny.folder = shutil.move(tiny.folder, tmp_path / "elsewhere")
    assert tiny.run("from tiny.top import top; print(top(1))", PYTHONHASHSEED="7") == ("20", [])
    assert tiny.kept() == kept
