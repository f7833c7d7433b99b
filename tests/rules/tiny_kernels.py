"""An outside package of kernels that compile in a blink, and ways to start it anew."""

import importlib
import os
import subprocess
import sys

FILES = {
    "__init__.py": "",
    "deep/__init__.py": "",
    "deep/leaf.py": """
from logikato.rules.compiler import compiled_inline

STEP = 1


@compiled_inline
def leaf(x):
    return x + STEP
""",
    "top.py": """
from logikato.rules.compiler import compiled

from .deep import leaf


@compiled
def top(x):
    return 10 * leaf.leaf(x)
""",
}


class TinyPackage:
    """`top(1)` is 20 until someone edits it."""

    def __init__(self, folder, cache):
        self.folder, self.cache = folder, cache
        self.write(FILES)

    def write(self, files):
        for name, text in files.items():
            (path := self.folder / "tiny" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)

    def edit(self, name, old, new):
        text = (self.folder / "tiny" / name).read_text()
        assert text.count(old) == 1
        self.write({name: text.replace(old, new)})

    def forget(self):
        for name in [name for name in sys.modules if name.partition(".")[0] == "tiny"]:
            del sys.modules[name]
        importlib.invalidate_caches()

    def load(self, module="top"):
        """As a new process would see it."""
        self.forget()
        return importlib.import_module(f"tiny.{module}")

    def kept(self):
        """Each file in the cache, with what tells whether it was written again."""
        return {path: path.stat().st_ino for path in self.cache.rglob("*") if path.is_file()}

    def run(self, code, **variables):
        """What a new process prints, and its notices."""
        variables = os.environ | {"LOGIKATO_CACHE_DIR": str(self.cache)} | variables
        command = [sys.executable, "-B", "-c", code]
        done = subprocess.run(
            command, cwd=self.folder, env=variables, capture_output=True, text=True, timeout=300
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.strip(), done.stderr.splitlines()
