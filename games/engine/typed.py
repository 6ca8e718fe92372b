"""Text as people type and save it, turned into the engine's spelling."""

import re
import unicodedata

from charset_normalizer import from_bytes

from games.engine.errors import RecordError

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
# Emoji keyboards follow a suit with a variation selector; editors add invisible spaces.
_SYMBOLS = str.maketrans("♠♥♦♣♤♡♢♧→,;", "SHDCSHDC>  ", "\ufe0e\ufe0f\u200b\ufeff")


def decoded(data: bytes) -> str:
    # The library judges text as prose. Cards and suit symbols are noise to its threshold, and its
    # `best()` takes one short UTF-8 seed in ten for Windows-1252, which would be another deal.
    found = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    if not found:
        raise RecordError("This isn't a text file. Save the record as plain text.")
    return max(map(str, found), key=lambda text: len(re.findall("[ -~]", text)) / (len(text) + 1))


def _plain(letter: str) -> str:
    """Letter by letter, since normalising a run of accents takes quadratic time."""
    plain = unicodedata.normalize("NFKC", letter)
    # The longest that can be a part of a move is ⑩. Some are whole phrases.
    return plain if len(plain) <= 2 else letter


def words(text: str) -> list[str]:
    """The cards or moves in a text.

    >>> words("10♥ > 10, ks>f, Undo, 10c")
    ['TH>10', 'KS>F', 'undo', 'TC']
    """
    if not text.isascii():
        text = text.translate({ord(letter): _plain(letter) for letter in set(text)})
    text = text.translate(_SYMBOLS).upper()
    text = re.sub(r" ?-?> ?", ">", " ".join(text.split()))
    text = re.sub(r"\b10(?=[CDHS])", "T", text)
    return [
        word.lower() if word in ("STOCK", "UNDO", "RESTART", "RESIGN") else word
        for word in text.split()
    ]
