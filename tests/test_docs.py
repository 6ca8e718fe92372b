"""The manual points only at what exists."""

import re

import pytest

from tests.support.processes import ROOT

README = ROOT / "README.md"
PAGES = [ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
SOURCE_PATH = re.compile(r"`((?:[\w.-]+/)+[\w.-]*)`")
TOP_FOLDERS = {path.parent.name for path in ROOT.glob("*/__init__.py")}
TOP_FOLDERS |= {".ci", "deploy", "docs", "requirements"}

each_page = pytest.mark.parametrize("page", [README, *PAGES], ids=lambda page: page.name)


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", page.read_text()):
        yield (page.parent / path).resolve() if path else page, anchor


@each_page
def test_every_link_leads_to_a_file_and_a_heading(page):
    broken = [
        (target, anchor)
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


@each_page
def test_every_source_path_exists(page):
    paths = [
        path
        for path in SOURCE_PATH.findall(page.read_text())
        if path.split("/")[0] in TOP_FOLDERS or path.endswith((".py", ".js", ".css", ".html"))
    ]
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_readme_lists_every_page():
    assert {target for target, _ in links(README) if target.suffix == ".md"} == set(PAGES)


def test_the_manual_stays_short():
    assert sum(len(page.read_text().split()) for page in (ROOT / "docs").rglob("*.md")) < 20_000
