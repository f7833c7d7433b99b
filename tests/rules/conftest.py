import sys

import pytest
from logikato.rules.jit import building, cache
from tiny_kernels import TinyPackage


@pytest.fixture
def tiny(tmp_path, monkeypatch):
    package = TinyPackage(tmp_path / "site", tmp_path / "cache")
    monkeypatch.syspath_prepend(package.folder)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setenv("LOGIKATO_CACHE_DIR", str(package.cache))
    for name, value in vars(cache.Notices()).items():
        monkeypatch.setattr(cache.notices, name, value)
    monkeypatch.setattr(building, "_hidden_helpers", [])
    yield package
    package.forget()
