import importlib
import inspect
import re

import pytest
from doc_tables import DOCS, refreshed

PAGES = [DOCS.parent / "README.md", DOCS.parent / "CONTRIBUTING.md", *sorted(DOCS.glob("*.md"))]
API = DOCS / "api.md"


def python_blocks(page):
    """Long training is cut to one rollout."""
    text = re.sub(r"\.learn\(\d+_[\d_]+", ".learn(1", page.read_text())
    return re.findall(r"^```python\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [p for p in PAGES if python_blocks(p)], ids=lambda p: p.name)
def test_code_blocks_run_and_print_what_their_comments_say(page, tmp_path, monkeypatch, capsys):
    """A comment after `print` states a result if it begins with a digit or a bracket."""
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "manual"}
    for number, block in enumerate(python_blocks(page), 1):
        exec(compile(block, f"{page.name}, block {number}", "exec"), namespace)
        printed = capsys.readouterr().out
        for result in re.findall(r"print\(.*\)  # ([\d(\[{].*)", block):
            assert re.search(".*".join(map(re.escape, result.split("..."))), printed, re.DOTALL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_tables_are_current_and_links_lead_somewhere(page):
    text = page.read_text()
    assert refreshed(text) == text, "run: python tests/doc_tables.py"
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", text)
    assert [link for link in links if not (page.parent / link).exists()] == []
    for name, anchor in re.findall(r"\]\(([\w./-]+\.md)?#([^)]+)\)", text):
        assert anchor in anchors(page.parent / name if name else page), f"{name}#{anchor}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"{page.name})" not in readme] == []


def test_the_reference_has_every_public_name_with_a_docstring():
    for name, chosen in re.findall(r"automodule:: (\S+)\n(?: +:members: (.*))?", API.read_text()):
        module = importlib.import_module(name)
        for member in chosen.split(", ") if chosen else module.__all__:
            value = getattr(module, member)
            assert not (inspect.isclass(value) or inspect.isfunction(value)) or value.__doc__, (
                member
            )
    listed = set(re.findall(r"automodule:: logikato\.(\w+)\n", API.read_text()))
    packages = DOCS.parent.glob("*/__init__.py")
    assert listed == {path.parent.name for path in packages if "__all__" in path.read_text()}
