"""The site. `make docs` builds it from the repository's root, so links work on GitHub too."""

import importlib
import inspect
import re
import shutil
from pathlib import Path

import logikato
from sphinx.application import Sphinx

project, release = "logikato", logikato.__version__
copyright = "The logikato developers. An unofficial implementation"
extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
root_doc = "README"
include_patterns = ["*.md", "docs/*.md", "docs/*.ipynb"]
exclude_patterns = [".*", "build", "runs"]
html_theme, html_title, html_copy_source = "furo", f"logikato {release}", False
myst_enable_extensions, myst_heading_anchors = ["html_image"], 4
nb_execution_mode = "off"  # a test runs the tutorial
default_role = "code"
napoleon_use_ivar = True
autodoc_inherit_docstrings = False
autodoc_default_options = {"members": True, "member-order": "bysource"}

API = Path(__file__).with_name("api.md").read_text()
# A module's heading on the API page, and the table of its names.
API_SECTION = re.compile(r"## `(\S+)`\n\n(?:\|.*\n)+")

# autodoc edits the annotations of pydantic's BaseModel, after which no model can be defined.
for name in API_SECTION.findall(API):
    importlib.import_module(name)


def with_docstrings(section: re.Match[str]) -> str:
    module = importlib.import_module(section[1])
    directives = [f".. currentmodule:: {module.__name__}"]
    for name in re.findall(r"^\| `(\w+)`", section[0], re.MULTILINE):
        value = getattr(module, name)
        if inspect.isfunction(value):
            directives.append(f".. autofunction:: {name}")
        elif inspect.isclass(value) and value.__module__.startswith("logikato"):
            directives.append(f".. autoclass:: {name}")
    return section[0] + "\n```{eval-rst}\n" + "\n\n".join(directives) + "\n```\n"


def sidebar(readme: str) -> str:
    """A group of pages for each table of the README's section "Manual"."""
    tables = re.findall(r"^\| ([\w ]+) \| \|\n((?:\|.*\n)+)", readme, re.MULTILINE)
    trees = []
    for caption, rows in tables:
        pages = "\n".join(re.findall(r"\]\(([\w/-]+)\.(?:md|ipynb)\)", rows))
        trees.append(f"\n```{{toctree}}\n:hidden:\n:caption: {caption}\n{pages}\n```\n")
    return "".join(trees)


def complete_page(app: Sphinx, page: str, source: list[str]) -> None:
    if page == root_doc:
        source[0] += sidebar(source[0])
    elif page == "docs/api":
        source[0] = API_SECTION.sub(with_docstrings, source[0])


def add_index(app: Sphinx, error: Exception | None) -> None:
    if error is None:
        shutil.copy(Path(app.outdir, f"{root_doc}.html"), Path(app.outdir, "index.html"))


def setup(app: Sphinx) -> None:
    app.connect("source-read", complete_page)
    app.connect("build-finished", add_index)
