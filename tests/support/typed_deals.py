"""One deal, set out in the ways that people set one out."""

from games.engine import deal_of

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
        "rows under the reserve": ["Rows:", f"Reserve: {_RESERVE}", *_ROWS],
    }.items()
}
