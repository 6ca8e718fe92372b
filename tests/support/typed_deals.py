"""One deal, set out in the ways that people set one out."""

import textwrap

from games.engine import deal_of
from tests.support.cases import SCORPION_SEED

DEAL = deal_of("case-0")
_PILES = [" ".join(DEAL[start : start + 5]) for start in range(0, 50, 5)]
_ROWS = [" ".join(DEAL[row:50:5]) for row in range(5)]
_RESERVE = " ".join(DEAL[50:])

IN_ROWS = "\n".join(["Deal:", *_ROWS, _RESERVE])
AS_IT_COMES = tuple(IN_ROWS.split()[1:])
CLEAR = {
    name: "\r\n".join(lines)
    for name, lines in {
        "reserve first": ["Deal:", _RESERVE, *_PILES],
        "colons": ["Deal:", *(f": {pile}" for pile in [*_PILES, _RESERVE])],
        "talon": [f"Talon: {_RESERVE}", *_PILES],
        "reserve last": ["Deal:", *_PILES, f"Reserve: {_RESERVE}"],
        "stock": ["Deal:", f"stock : {_RESERVE}", *_PILES],
        "bare": [*_PILES, "", _RESERVE],
        "numbered": [*(f"Pile {n}: {pile}" for n, pile in enumerate(_PILES, 1)), _RESERVE],
        "face down": [f"<{DEAL[0]}> <{DEAL[1]}>{_PILES[0][5:]}", *_PILES[1:], _RESERVE],
        "pairs": [*(", ".join(_PILES[n : n + 2]) for n in range(0, 10, 2)), _RESERVE],
        "rows": ["Rows:", *_ROWS, _RESERVE],
        "said to be piles": [
            "Piles:",
            *map(" ".join, zip(_PILES[::2], _PILES[1::2], strict=True)),
            _RESERVE,
        ],
        "reserve beside the first row": ["Deal:", f"{_ROWS[0]}   {_RESERVE}", *_ROWS[1:]],
        "rows with numbers": [*(f"{n}: {row}" for n, row in enumerate(_ROWS, 1)), _RESERVE],
        "a card to a line": ["Rows:", *" ".join([*_ROWS, _RESERVE]).split()],
        "two cards to a line": ["Rows:", *textwrap.wrap(" ".join([*_ROWS, _RESERVE]), 5)],
        "rows under the reserve": ["Rows:", f"Reserve: {_RESERVE}", *_ROWS],
    }.items()
}

SCORPION_DEAL = deal_of(SCORPION_SEED)
_SEVENS = [" ".join(SCORPION_DEAL[start : start + 7]) for start in range(0, 49, 7)]
_NUMBERED = [f"Pile {n}: {pile}" for n, pile in enumerate(_SEVENS, 1)]
_SEVEN_ROWS = [" ".join(SCORPION_DEAL[row:49:7]) for row in range(7)]
_STOCK = " ".join(SCORPION_DEAL[49:])

SCORPION_PILES = "\n".join(["Deal:", *_SEVENS, _STOCK])
SCORPION_ROWS = "\n".join(["Deal:", *_SEVEN_ROWS, _STOCK])
SCORPION_CLEAR = {
    name: "\r\n".join(lines)
    for name, lines in {
        "one line": [" ".join(SCORPION_DEAL)],
        "stock first": [f"Stock: {_STOCK}", *_NUMBERED],
        "stock above the key": [f"STOCK: {_STOCK}", "Deal:", *_NUMBERED],
        "stock last": [f"Deal: {_NUMBERED[0]}", *_NUMBERED[1:], f"stock: {_STOCK}"],
        "no-break spaces": [
            line.replace(" ", "\xa0") for line in [*_NUMBERED, f"Stock : {_STOCK}"]
        ],
        "bare stock first": ["Deal:", _STOCK, *_NUMBERED],
        "colons": ["Deal:", *(f": {pile}" for pile in [*_SEVENS, _STOCK])],
        "rows": ["Rows:", *_SEVEN_ROWS, _STOCK],
        "said to be piles": ["Piles:", *_SEVENS, _STOCK],
        "stock beside the first row": ["Deal:", f"{_SEVEN_ROWS[0]}  {_STOCK}", *_SEVEN_ROWS[1:]],
        "stock on the left": [f"{_STOCK}\t{_SEVEN_ROWS[0]}", *_SEVEN_ROWS[1:]],
        "dealing order": ["Rows:", " ".join([*_SEVEN_ROWS, _STOCK])],
        "wrapped": ["Deal:", *textwrap.wrap(" ".join(SCORPION_DEAL), 40)],
        "numbered rows": ["Rows:", *(f"{n}: {x}" for n, x in enumerate(_SEVEN_ROWS, 1)), _STOCK],
        "rows under the stock": ["Rows:", f"Stock: {_STOCK}", *_SEVEN_ROWS],
    }.items()
}
SCORPION_UNCLEAR = {
    "stock below": SCORPION_ROWS,
    "stock above": "\n".join([_STOCK, *_SEVEN_ROWS]),
    "stock on the last line": "\n".join([*_SEVEN_ROWS[:-1], f"{_SEVEN_ROWS[-1]} {_STOCK}"]),
    "bare numbers": "\n".join([*(f"{n}: {row}" for n, row in enumerate(_SEVEN_ROWS, 1)), _STOCK]),
}
