"""Hashes of users' code and objects. Libraries are left out, so that an upgrade changes none."""

import ast
import contextlib
import dis
import hashlib
import importlib.machinery
import importlib.util
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from types import CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any

import numpy as np

from ...encoding import Game
from ...importing import search_working_folder

# A script counts only by what its agents use, since its other lines are edited from run to run.
_UNHASHED = {"__main__", "logikato", *sys.stdlib_module_names}
_LIBRARY_FOLDERS = {"site-packages", "dist-packages"}
_MOST_NUMBERS = 1 << 16  # of a tensor. Training changes all of them, so a sample will do.
# The attributes in which a library's object keeps weights, or the user's code.
_HOLDERS = (
    *("policy", "network"),  # a model
    *("func", "args", "keywords"),  # a partial
    *("__func__", "__self__", "__wrapped__", "fget"),  # a method, a decorator or a property
)


def short_hash(content: bytes) -> str:
    """Return the first 16 digits of the SHA-256 of `content`."""
    return hashlib.sha256(content).hexdigest()[:16]


def module_file(module: str) -> Path | None:
    """Find the file of `module` without importing it, which would run its code."""
    search_working_folder()
    package, *parts = module.split(".")
    try:
        spec = importlib.util.find_spec(package)
    except ValueError:  # A script or a notebook has no spec.
        return None
    for part in parts:
        folders = list(spec.submodule_search_locations or ()) if spec else []
        folders_within = [str(Path(folder, part)) for folder in folders]
        spec = importlib.machinery.PathFinder.find_spec(part, folders)
        if spec and not spec.has_location:  # A folder without __init__.py.
            spec.submodule_search_locations = folders_within
    return Path(spec.origin) if spec and spec.origin and spec.has_location else None


def source_hash(modules: Iterable[str]) -> str:
    """Hash the user's `modules` and all of the user's that they import, without comments."""
    sources = {}
    waiting = set(modules)
    while waiting:
        module = waiting.pop()
        if not module or module in sources or module.partition(".")[0] in _UNHASHED:
            continue
        sources[module] = ""
        waiting.add(module.rpartition(".")[0])  # Importing a module runs its package too.
        file = module_file(module)
        if file and _LIBRARY_FOLDERS.isdisjoint(file.parts):
            package = module if file.stem == "__init__" else module.rpartition(".")[0]
            # A file that Python cannot read is not imported either.
            with contextlib.suppress(OSError, SyntaxError, ValueError, ImportError):
                tree = ast.parse(file.read_bytes())
                sources[module] = ast.unparse(tree)
                waiting.update(_imported_in(tree, package))
    return short_hash(ascii(sorted(filter(None, sources.values()))).encode())


def _imported_in(tree: ast.Module, package: str) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def is_users(definition: object) -> bool:
    """Return whether a function or class is the user's own, and not a library's."""
    module = getattr(definition, "__module__", None) or "__main__"
    file = getattr(sys.modules.get(module), "__file__", None) or ""
    if module.partition(".")[0] in _UNHASHED:
        return module == "__main__"
    return _LIBRARY_FOLDERS.isdisjoint(Path(file).parts)


def content_hash(value: object, most_objects: int = sys.maxsize) -> str:
    """Hash the numbers, texts, weights and code that `value` holds, in its first `most_objects`.

    Random generators, open files and most other objects of libraries count by their type alone.
    """
    digest = hashlib.sha256()
    visited = {}  # It keeps the objects alive, so that no id is used twice.
    waiting = [value]
    for _ in range(most_objects):
        if not waiting:
            break
        value = waiting.pop()
        if isinstance(value, bool | int | float | str | bytes | np.generic | Path | None):
            digest.update(ascii(value).encode())
        elif id(value) not in visited:
            visited[id(value)] = value
            waiting += [type(value).__name__, *_parts_of(value)]
    return digest.hexdigest()[:16]


def _parts_of(value: Any) -> Iterable[object]:
    torch = sys.modules.get("torch")
    if torch and isinstance(value, torch.nn.Module):
        return [value.state_dict(), type(value)]
    if torch and isinstance(value, torch.Tensor):
        numbers = value.detach().flatten()
        return [numbers[:: 1 + len(numbers) // _MOST_NUMBERS].cpu().float().numpy()]
    if isinstance(value, np.ndarray):
        return value.tolist() if value.dtype.hasobject else [short_hash(value.tobytes())]
    if isinstance(value, dict):
        # The tensors of a weights file come in another order each time.
        keys = sorted(value) if all(isinstance(key, str) for key in value) else list(value)
        return [*keys, *(value[key] for key in keys)]
    if isinstance(value, list | tuple):
        return value
    if isinstance(value, set | frozenset):
        return sorted(map(content_hash, value))
    if isinstance(value, ModuleType):
        return [source_hash([value.__name__])]
    if isinstance(value, CodeType):
        return [value.co_code, value.co_names, value.co_consts]
    if isinstance(value, FunctionType | type):
        return _parts_of_definition(value) if is_users(value) else [value.__qualname__]
    if isinstance(value, Game):
        return []
    if is_users(type(value)) or isinstance(value, SimpleNamespace) or hasattr(value, "act"):
        return [type(value), object.__getstate__(value)]
    return [getattr(value, name, None) for name in _HOLDERS]


def _parts_of_definition(definition: FunctionType | type) -> Iterator[object]:
    yield sys.modules.get(definition.__module__)
    if isinstance(definition, type):
        yield from definition.__bases__
        for name, attribute in vars(definition).items():
            if callable(attribute) or not name.startswith("__"):
                yield attribute
        return
    yield from (definition.__code__, definition.__defaults__, definition.__kwdefaults__)
    for cell in definition.__closure__ or ():
        with contextlib.suppress(ValueError):  # The variable has no value yet.
            yield cell.cell_contents
    yield from map(definition.__globals__.get, _globals_in(definition.__code__))


def _globals_in(code: CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        if instruction.opname == "LOAD_GLOBAL":
            yield instruction.argval
        elif isinstance(instruction.argval, CodeType):
            yield from _globals_in(instruction.argval)
