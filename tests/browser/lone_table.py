"""A table by itself, with the rules' copy in place of a game. The fixture `lay` mounts it."""

from playwright.sync_api import expect

MOUNT = """async ([rules, opening, playable]) => {
  const { Table } = await import("/scripts/table/table.js");
  const { apply, legalMoves } = await import("/scripts/rules/moves.js");
  const element = document.body.appendChild(document.createElement("div"));
  element.className = "table-box";
  element.style.height = "100vh";
  let position;
  window.reports = [];
  window.show = (next, lastMove) => {
    position = next;
    table.show(position, { legal: playable ? legalMoves(rules, position) : [], lastMove, rules });
  };
  const table = new Table(element, {
    onMove(move) { reports.push(move); show(apply(rules, position, move), move); },
    onRefuse(move) { reports.push(`refused ${move}`); },
  });
  window.table = table;
  show(opening);
}"""


RUN = "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"


def position(*piles, reserve="", foundation=""):
    return {
        "piles": [pile.split() for pile in piles] + [[]] * (10 - len(piles)),
        "reserve": reserve.split(),
        "foundations": [foundation.split()] if foundation else [],
    }


# The 7 has two places to go, the 4 and the reserve's Jack one each, and the 2 none.
OPENING = position("?? 2D 7H KC", "8S", "8C", "9D 4S", "5D", "QD", reserve="TC JC")


def expect_marked(page, mark, *names):
    marked = page.locator(f".playing-card.{mark}")
    expect(marked).to_have_count(len(names))
    assert set(marked.evaluate_all("cards => cards.map((el) => el.dataset.card)")) == set(names)


def choose(page, **settings):
    page.evaluate("(chosen) => Object.assign(document.documentElement.dataset, chosen)", settings)
