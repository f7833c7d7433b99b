"""The site. `make docs` builds it from the repository's root, so links work on GitHub too."""

import importlib
import re
import shutil
from pathlib import Path

import logikato
from sphinx.application import Sphinx

project, release = "logikato", logikato.__version__
copyright = "The logikato developers. An unofficial implementation"
extensions = ["myst_nb", "sphinx.ext.autodoc"]
root_doc = "README"
include_patterns = ["*.md", "docs/*.md", "docs/*.ipynb"]
exclude_patterns = [".*", "build", "runs"]
html_theme, html_title, html_copy_source = "furo", f"logikato {release}", False
myst_enable_extensions, myst_heading_anchors = ["html_image"], 4
nb_execution_mode = "off"  # a test runs the tutorial
default_role = "code"
autodoc_inherit_docstrings = False
autodoc_default_options = {"members": True, "member-order": "bysource"}

# autodoc edits the annotations of pydantic's BaseModel, after which no model can be defined.
for name in re.findall(r"automodule:: (\S+)", Path(__file__).with_name("api.md").read_text()):
    importlib.import_module(name)


def add_contents(app: Sphinx, page: str, source: list[str]) -> None:
    """The sidebar follows the README's table of pages."""
    if page == root_doc:
        pages = re.findall(r"\]\(([\w/-]+)\.(?:md|ipynb)\)", source[0].partition("## Manual")[2])
        source[0] += "\n```{toctree}\n:hidden:\n" + "\n".join(dict.fromkeys(pages)) + "\n```\n"


def add_index(app: Sphinx, error: Exception | None) -> None:
    if error is None:
        shutil.copy(Path(app.outdir, f"{root_doc}.html"), Path(app.outdir, "index.html"))


def setup(app: Sphinx) -> None:
    app.connect("source-read", add_contents)
    app.connect("build-finished", add_index)
