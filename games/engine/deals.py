"""A deal is 52 cards: each pile from bottom to top, then the reserve or stock."""

from collections import Counter
from collections.abc import Sequence
from hashlib import sha256

from games.engine.cards import DECK, Cards
from games.engine.errors import RecordError, quoted

MAX_SEED_LENGTH = 1000


def deal_of(seed: str) -> Cards:
    """The deal that a seed gives, now and in every later version.

    >>> deal_of("1")[:5]
    ('4D', '8S', 'TC', 'AC', 'JH')
    """
    return tuple(sorted(DECK, key=lambda card: sha256(f"{seed}:{card}".encode()).digest()))


def checked_seed(seed: str) -> str:
    """Rejects a seed that is too long, or that can't be hashed or stored."""
    if len(seed) > MAX_SEED_LENGTH:
        raise RecordError(f"A seed has at most {MAX_SEED_LENGTH:,} characters.")
    if any(letter == "\0" or "\ud800" <= letter <= "\udfff" for letter in seed):
        raise RecordError("The seed holds a character that isn't text.")
    return seed


def checked_deal(cards: Sequence[str]) -> Cards:
    """
    >>> checked_deal(["2C", *DECK[1:]])
    Traceback (most recent call last):
    games.engine.errors.RecordError: In this deal 2C is there twice and AC is missing.
    """
    counts = Counter(cards)
    for card in counts:
        if card not in DECK:
            raise RecordError(f"{quoted(card)} is not a card. Write cards like 7H, TS or QC.")
    faults = [
        f"{card} is there {'twice' if count == 2 else f'{count} times'}"
        for card, count in counts.items()
        if count > 1
    ]
    if missing := [card for card in DECK if card not in counts]:
        if len(missing) > 8:
            raise RecordError(f"A deal has 52 different cards, and this one has {len(counts)}.")
        faults.append(f"{', '.join(missing)} {'is' if len(missing) == 1 else 'are'} missing")
    if faults:
        raise RecordError(f"In this deal {' and '.join(faults)}.")
    return tuple(cards)
