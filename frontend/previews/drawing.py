"""Draws a preview: a scene on the felt, over a band of figures."""

from functools import lru_cache

from frontend.previews import sprites
from frontend.previews.canvas import (
    BUTTER,
    CREAM,
    FELT_EDGE,
    HEIGHT,
    SAGE,
    SHADE,
    THREAD,
    WIDTH,
    Canvas,
    width_of,
)
from frontend.previews.facts import (
    Company,
    Figure,
    Lanes,
    Pace,
    Podium,
    Preview,
    Sealed,
    Table,
)
from games.engine.cards import HIDDEN
from leaderboards.profiles.sharing import QUICK, SLOW

LANES = 4
_MARGIN = 44
_BAND = 456
"""The y at which the scene ends."""
_INDEX = 36
"""How much of a card must show for its rank and suit to be read."""
_GREEN, _ORANGE, _PAPER = "#7fce9a", "#f0a07f", "#fffdf6"


@lru_cache(maxsize=64)
def picture_of(preview: Preview) -> bytes:
    canvas = Canvas()
    match preview.scene:
        case Table(piles):
            _table(canvas, piles)
        case Pace(time, shares):
            _pace(canvas, time, shares)
        case Sealed(time):
            _sealed(canvas, time)
        case Lanes(times, racers):
            _lanes(canvas, times, racers)
        case Podium():
            _podium(canvas)
        case Company(members):
            _company(canvas, members)
    _band(canvas, preview.figures)
    canvas.stitch()
    return canvas.jpeg()


def _band(canvas: Canvas, figures: tuple[Figure, ...]) -> None:
    canvas.box(FELT_EDGE, 0, _BAND, WIDTH, HEIGHT - _BAND)
    canvas.mouse(_MARGIN + 12, 568, 150)

    def span(figure: Figure, height: int) -> int:
        text = height // 4 + width_of(figure.text, height) if figure.text else 0
        return sprites.mark(figure.icon, height).width + text

    right = WIDTH - _MARGIN - 16
    for height in (84, 68, 56, 44):
        gap = height * 3 // 4
        x = right + gap - sum(span(figure, height) + gap for figure in figures)
        if x >= 250:
            break
    top = 533 - height // 2
    for at, figure in enumerate(figures):
        end = canvas.mark(figure.icon, SAGE if at else BUTTER, x, top, height)
        canvas.write(figure.text, CREAM if at else BUTTER, end + height // 4, top, height)
        x += span(figure, height) + gap


def _table(canvas: Canvas, piles: tuple[tuple[str, ...], ...]) -> None:
    """A pile that is too long to read runs on under the band."""
    width, height = sprites.CARD_WIDTH, sprites.CARD_HEIGHT
    pitch = min(width + 40, (WIDTH - 2 * _MARGIN - width) // (len(piles) - 1))
    left = (WIDTH - width - pitch * (len(piles) - 1)) // 2
    room = _BAND - _MARGIN - 18 - height
    for at, pile in enumerate(piles):
        x, y = left + at * pitch, _MARGIN
        if not pile:
            canvas.box(SHADE, x, y, width, height, 8)
        hidden = pile.count(HIDDEN)
        step = max(_INDEX, min(56, (room - 22 * hidden) // max(1, len(pile) - hidden - 1)))
        for depth, card in enumerate(pile, 1):
            canvas.lay(sprites.card(card), x, y)
            if card != HIDDEN and depth < len(pile):
                # As on the table, a covered card shows only its index.
                canvas.box(_PAPER, x + 2, y + _INDEX, width - 4, step)
            y += 22 if card == HIDDEN else step


def _headline(canvas: Canvas, time: str, middle: int, y: int, room: int) -> None:
    height = next((h for h in (190, 150, 110) if width_of(time, h) <= room), 70)
    canvas.write(time, CREAM, middle - width_of(time, height) // 2, y - height // 2, height)


def _pace(canvas: Canvas, time: str, shares: tuple[float, ...]) -> None:
    _headline(canvas, time, WIDTH // 2, 160 if shares else 238, 1000)
    left = (WIDTH - len(shares) * 84 + 14) // 2
    for at, share in enumerate(shares):
        height = 20 + round(104 * share / max(2, *shares))
        colour = _GREEN if share < QUICK else BUTTER if share < SLOW else _ORANGE
        canvas.box(colour, left + at * 84, 420 - height, 70, height, 9)


def _sealed(canvas: Canvas, time: str) -> None:
    fan = sprites.PIECES["backs"]
    canvas.lay(fan, 50 if time else (WIDTH - fan.width) // 2, 50)
    if time:
        _headline(canvas, time, 870, 238, 520)


def _lanes(canvas: Canvas, times: tuple[str, ...], racers: int) -> None:
    """Winners stand at the line and the others at the start. An empty lane invites one more."""
    count = min(LANES, max(3, racers))
    pitch = 400 // count
    for lane in range(count):
        top = _MARGIN + lane * pitch
        canvas.box(SHADE, _MARGIN, top, WIDTH - 2 * _MARGIN, pitch - 10, 14)
        size, ground = pitch * 3 // 2, top + pitch * 78 // 100
        if lane < len(times):
            canvas.mouse(1040 - size - lane * 70, ground, size)
            colour = CREAM if lane else BUTTER
            canvas.write(times[lane], colour, 76, top + (pitch - 74) // 2, 64)
        else:
            canvas.mouse(76, ground, size, None if lane < racers else THREAD)
    for row in range(17):
        for column in range(3):
            colour = FELT_EDGE if (row + column) % 2 else CREAM
            canvas.box(colour, 1058 + column * 23, _MARGIN + row * 23, 23, 23)


def _podium(canvas: Canvas) -> None:
    for place, x, height in (("2", 150, 190), ("1", 455, 260), ("3", 760, 135)):
        top = _BAND - height
        canvas.box(BUTTER if place == "1" else SAGE, x, top, 290, height + 20, 14)
        canvas.write(place, FELT_EDGE, x + 145 - width_of(place, 90) // 2, top + 24, 90)
        canvas.mouse(x + 25, top, 240)


def _company(canvas: Canvas, members: int) -> None:
    """A mouse for each of the first few members, and a place for the newcomer."""
    canvas.lay(sprites.PIECES["courts"], 50, 50)
    seats = min(members, 5) + 1
    columns = 1 if seats < 3 else 2
    size, rows = 330 if columns == 1 else 230, -(-seats // columns)
    pitch = size * 56 // 100
    for seat in range(seats):
        row, column = divmod(seat, columns)
        x = 880 - columns * (size + 20) // 2 + column * (size + 20)
        ground = 230 - rows * pitch // 2 + (row + 1) * pitch
        is_free = seat == seats - 1
        canvas.mouse(x, ground, size, THREAD if is_free else None)
        if is_free:
            canvas.mark("+", BUTTER, x + size * 2 // 5, ground - size * 29 // 100, size * 3 // 10)
