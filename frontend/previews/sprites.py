"""The site's own cards, numerals and icons, as `tests/frontend/make_preview_art.py` paints them."""

from functools import cache, lru_cache
from pathlib import Path

from PIL import Image

from games.engine.cards import DECK, HIDDEN

ART = Path(__file__).parent / "art"
CARDS = (*DECK, HIDDEN)
CARD_WIDTH, CARD_HEIGHT = 104, 146
SIGNS = "0123456789:/-+\u00d7"
ICONS = ("sprint", "boards", "cards", "race", "friends", "calendar", "play")
MARKS = (*SIGNS, *ICONS)
MARK_SIZE = 200
"""The side of a mark's square on its sheet."""


def _read(path: Path) -> Image.Image:
    with Image.open(path) as image:
        return image.copy()


# Read at the start, since that takes longer than drawing a picture.
PIECES = {path.stem: _read(path) for path in ART.glob("*.png")}


@cache
def card(name: str) -> Image.Image:
    top = CARDS.index(name) * CARD_HEIGHT
    return PIECES["cards"].crop((0, top, CARD_WIDTH, top + CARD_HEIGHT))


@lru_cache(maxsize=256)
def mark(name: str, height: int) -> Image.Image:
    """A sign or an icon as a mask, with no room at its sides."""
    top = MARKS.index(name) * MARK_SIZE
    square = PIECES["marks"].crop((0, top, MARK_SIZE, top + MARK_SIZE))
    left, _, right, _ = square.getbbox() or (0, 0, MARK_SIZE, 0)
    width = round((right - left) * height / MARK_SIZE)
    return square.resize((width, height), Image.Resampling.HAMMING, (left, 0, right, MARK_SIZE))


@cache
def mouse(width: int) -> Image.Image:
    whole = PIECES["mouse"]
    return whole.resize((width, width * whole.height // whole.width), Image.Resampling.HAMMING)
