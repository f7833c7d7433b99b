import importlib
import re
import shlex

import pytest
import typer.main
from doc_tables import DOCS, PUBLIC, fields_csv, refreshed
from logikato.cli.main import app

README = DOCS.parent / "README.md"
PAGES = [README, DOCS.parent / "CONTRIBUTING.md", *sorted(DOCS.glob("*.md"))]
STALE = "run: python tests/doc_tables.py"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


def shortened(code):
    """Training is cut to one rollout and one seed."""
    code = re.sub(r"(\.learn\(|\bsteps=)\d+_[\d_]+", r"\g<1>1", code)
    return code.replace("for seed in range(3)", "for seed in range(1)")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def by_name(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@by_name([page for page in PAGES if blocks(page, "python")])
def test_code_blocks_run_and_print_what_their_comments_say(page, tmp_path, monkeypatch, capsys):
    """A comment after `print` states a result if it begins with a digit or a bracket."""
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "manual"}
    for number, block in enumerate(blocks(page, "python"), 1):
        exec(compile(shortened(block), f"{page.name}, block {number}", "exec"), namespace)
        printed = capsys.readouterr().out
        for result in re.findall(r"print\(.*\)  # ([\d(\[{].*)", block):
            assert re.search(".*".join(map(re.escape, result.split("..."))), printed, re.DOTALL)


def test_the_commands_shown_exist_with_their_flags():
    scripts = "".join(block for page in PAGES for block in blocks(page, "sh"))
    lines = re.findall(r"^logikato (.*)", scripts, re.MULTILINE)
    assert lines
    root = typer.main.get_command(app)
    for line in lines:
        words = shlex.split(line, comments=True)
        command = root
        while hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        flags = {flag for option in command.params for flag in option.opts + option.secondary_opts}
        assert {word for word in words if word.startswith("--")} <= flags, line


@by_name(PAGES)
def test_tables_are_current_and_links_lead_somewhere(page):
    text = page.read_text()
    assert refreshed(text) == text, STALE
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", text)
    assert [link for link in links if not (page.parent / link).exists()] == []
    scripts = re.findall(r"\b(?:benchmarks|examples|tests)/[\w/]+\.py", text)
    assert [script for script in scripts if not (DOCS.parent / script).exists()] == []
    for name, anchor in re.findall(r"\]\(([\w./-]+\.md)?#([^)]+)\)", text):
        assert anchor in anchors(page.parent / name if name else page), f"{name}#{anchor}"


def test_the_list_of_fields_is_current():
    assert (DOCS / "fields.csv").read_text() == fields_csv(), STALE


def test_the_readme_lists_every_page():
    contents = README.read_text().partition("## Manual")[2]
    assert [page.name for page in PAGES[1:] if f"{page.name})" not in contents] == []


def test_the_api_page_has_every_package_that_exports_names():
    packages = [f"logikato.{path.parent.name}" for path in DOCS.parent.glob("*/__init__.py")]
    exporting = {name for name in packages if hasattr(importlib.import_module(name), "__all__")}
    assert exporting <= PUBLIC.keys()


@by_name([*PAGES, DOCS / "tutorial.ipynb"])
def test_examples_import_each_name_from_where_the_api_page_lists_it(page):
    sections = (DOCS / "api.md").read_text().split("\n## ")[1:]
    listed = {section.split("`")[1]: re.findall(r"\n\| `(\w+)`", section) for section in sections}
    for module, names in re.findall(r"from (logikato[\w.]*) import ([\w, ]+)", page.read_text()):
        assert set(names.split(", ")) <= set(listed[module])
