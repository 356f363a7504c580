"""The README and docs/ refer only to things that exist, and each page keeps to its reader."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
README = ROOT / "README.md"
DOCS = ROOT / "docs"
PAGES = [README, *sorted(DOCS.rglob("*.md"))]
SOURCE_FOLDERS = {".ci", "bin", "deploy", "docs", "static", "templates", "tests"} | {
    package.parent.name for package in ROOT.glob("*/__init__.py")
}


def each_page(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: str(page.relative_to(ROOT)))


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)


def anchors(page):
    """The anchor that GitHub gives each heading."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The file and anchor of each relative link."""
    return [
        ((page.parent / path).resolve() if path else page, anchor)
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))
    ]


def is_repository_path(text):
    """A route such as `club/` is not one, but `club/views/` and any `a/b.py` are."""
    if not re.fullmatch(r"[\w.-]+(/[\w.-]+)+/?", text):
        return False
    return text.split("/")[0] in SOURCE_FOLDERS or text.endswith((".py", ".js", ".html"))


@each_page(PAGES)
def test_every_link_leads_to_a_file_and_heading_that_exist(page):
    broken = [
        f"{target}#{anchor}"
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


@each_page(PAGES)
def test_every_repository_path_in_backticks_exists(page):
    words = " ".join(re.findall(r"`([^`]+)`", prose(page))).split()
    assert [word for word in words if is_repository_path(word) and not (ROOT / word).exists()] == []


def test_the_readme_links_to_every_page():
    assert set(PAGES) - {target for target, _ in links(README)} == {README}


@each_page(sorted(DOCS.glob("members/*.md")))
def test_a_members_page_links_only_to_other_members_pages(page):
    assert [target for target, _ in links(page) if target.parent != page.parent] == []


@each_page(sorted([*DOCS.glob("members/*.md"), *DOCS.glob("marshall/*.md")]))
def test_a_page_for_members_or_the_marshall_holds_no_code(page):
    assert re.findall(r"`.+|\bAPI\b|\w+\.py\b", page.read_text("utf-8")) == []
