"""Finish a page that Sphinx has made: its folds, its links, and its notes about the notebook."""

import posixpath
import re
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup

GLOSSARY = Path(__file__).parents[2] / "notebooks" / "glossary.md"


def slug(text: str) -> str:
    """A heading's anchor on GitHub, which is JupyterLab's in small letters."""
    return re.sub(r"[^\w-]", "", text.strip().lower().replace(" ", "-"))


def fold(page: Any, part: Any, summary: str, kind: str) -> None:
    part.wrap(page.new_tag("details", attrs={"class": kind}))
    part.insert_before(page.new_tag("summary", string=summary))


def mark_cells(page: Any, words: dict) -> None:
    for code in page.select(".tag_folded > .cell_input"):
        fold(page, code, code.get_text().strip().splitlines()[0].lstrip("# "), "drawing")
    for result in page.select(".tag_guess > .cell_output"):
        fold(page, result, words["result"], "guess")
    for block in page.select("p, table, .tag_notebook"):
        wanted = block.name == "div" or re.search(words["needs_notebook"], block.get_text())
        if wanted and not block.find_parent(class_=["in-notebook", "cell_output"]):
            before = block.find_previous_sibling()
            if not (before and "in-notebook" in before.get("class", [])):
                before = block.wrap(page.new_tag("div", attrs={"class": "in-notebook"}))
                block.insert_before(page.new_tag("b", string=words["notebook"]))
            before.append(block)


def link_terms(page: Any, lesson: str, column: int) -> None:
    lines = GLOSSARY.read_text(encoding="utf-8").splitlines()
    rows = [line.strip("| ").split(" | ") for line in lines if line.startswith("| ")][1:]
    # Of two meanings of a word, the one that names this lesson wins, or else the first taught.
    rows.sort(key=lambda row: (lesson not in row[-1], row[-1]), reverse=True)
    terms = {re.split(r" \(|（", row[column])[0].lower(): row for row in rows}
    for bold in page.select("strong:not(a strong, summary strong)"):
        term = bold.get_text().lower()
        plurals = [("s$", ""), ("(es|ren)$", ""), ("ies$", "y")]
        forms = [term, *(re.sub(ending, singular, term) for ending, singular in plurals)]
        if row := next(filter(None, map(terms.get, forms)), None):
            address = {"href": f"docs/glossary.html#term-{slug(row[0])}", "class": "term"}
            bold.wrap(page.new_tag("a", attrs=address))


def lead_links(page: Any, name: str, context: dict) -> None:
    """A link to a file of the course leads to its page. With no such page, its words stay."""
    code, folders, pages = context["code"], context["folders"], context["pages"]
    targets = {"course.zip": "course.zip"}
    for language in [*pages, code]:  # this language's own page wins
        targets |= {path: f"{folders[language]}{to}.html" for to, path in pages[language].items()}
    for link in page.select("a.reference.external"):
        address = urlsplit(link["href"])
        if address.scheme:
            continue
        path = posixpath.join(posixpath.dirname(pages[code][name]), unquote(address.path))
        target = targets.get(posixpath.normpath(path) if address.path else pages[code][name])
        if target:
            link["href"] = posixpath.relpath(target, posixpath.dirname(f"./{folders[code]}{name}"))
            link["href"] += f"#{slug(unquote(address.fragment))}" * bool(address.fragment)
        else:
            link.unwrap()
    for heading in page.select("h1, h2, h3, h4"):
        if not page.find(id=(anchor := slug(heading.get_text()))):
            heading["id"] = anchor


def finish_page(app: Any, name: str, _template: str, context: dict, doctree: Any) -> str | None:
    if doctree is None:  # the search page
        return None
    page: Any = BeautifulSoup(context["body"], "html.parser")
    words = context["words"]
    lead_links(page, name, context)
    if context["pages"][context["code"]][name].endswith(".ipynb"):
        mark_cells(page, words)
        if context["kind"] == "site":
            link_terms(page, name.split("_")[0], words["glossary_column"])
    if name == "docs/glossary":
        for row in page.select("tbody tr"):
            row["id"] = f"term-{slug(row.td.get_text())}"
    for corner in page.select("th:empty"):  # a screen reader would announce a nameless heading
        corner.name = "td"
    context["body"] = str(page)
    return "deck.html" if context["kind"] == "slides" else None
