"""Lichess's board, against which `make bench-table` measures. The site ships none of it."""

from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Page

PACKAGE = Path(__file__).parents[1] / "node_modules" / "@lichess-org" / "chessground"

# Morphy's game at the opera, Paris 1858.
_GAME = """e2e4 e7e5 g1f3 d7d6 d2d4 c8g4 d4e5 g4f3 d1f3 d6e5 f1c4 g8f6 f3b3 d8e7 b1c3 c7c6 c1g5 b7b5
c3b5 c6b5 c4b5 b8d7 e1c1 a8d8 d1d7 d8d7 h1d1 e7e6 b5d7 f6d7 b3b8 d7b8 d1d8"""
MOVES = [(move[:2], move[2:]) for move in _GAME.split()]

_PAGE = """<!doctype html>
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="stylesheet" href="assets/chessground.base.css">
<link rel="stylesheet" href="assets/chessground.brown.css">
<link rel="stylesheet" href="assets/chessground.cburnett.css">
<body style="margin: 0"><div id="board" style="width: 100vmin; height: 100vmin"></div>"""
_MOUNT = """async (moves) => {
  const { Chessground } = await import("./dist/chessground.min.js");
  window.played = 0;
  const dests = () => new Map(moves.slice(played, played + 1).map(([from, to]) => [from, [to]]));
  const after = () => {
    played++;
    ground.set({ movable: { dests: dests() } });
  };
  const movable = { free: false, dests: dests(), events: { after } };
  const ground = Chessground(board, { movable });
}"""


def open_board(page: Page, url: str) -> None:
    """Show the board alone, as large as the window allows. No request leaves the browser."""
    page.route(
        f"{url}/**", lambda route: route.fulfill(path=PACKAGE / route.request.url[len(url) + 1 :])
    )
    page.route(f"{url}/", lambda route: route.fulfill(body=_PAGE, content_type="text/html"))
    page.goto(f"{url}/")
    page.evaluate(_MOUNT, MOVES)
    page.wait_for_load_state("networkidle")


def play(page: Page, press: Callable[[float, float], None]) -> None:
    """Press each move's piece and then its square."""
    side = page.locator("cg-board").evaluate("board => board.clientWidth / 8")
    for number, move in enumerate(MOVES, 1):
        for square in move:
            press(("abcdefgh".index(square[0]) + 0.5) * side, (8.5 - int(square[1])) * side)
        page.wait_for_function("(number) => played === number", arg=number)
