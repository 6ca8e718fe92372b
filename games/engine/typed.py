"""Text as people type and save it, turned into the engine's spelling."""

import codecs
import re
import unicodedata

from games.engine.errors import RecordError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Emoji keyboards follow a suit with a variation selector; editors add invisible spaces.
_SYMBOLS = str.maketrans("♠♥♦♣♤♡♢♧→,;", "SHDCSHDC>  ", "\ufe0e\ufe0f\u200b\ufeff")


def decoded(data: bytes) -> str:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None and b"\0" in data:
        encoding = "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    for attempt in [encoding] if encoding else ["utf-8", "cp1252"]:
        try:
            return data.decode(attempt)
        except UnicodeDecodeError:
            continue
    raise RecordError("This isn't a text file. Save the record as plain text.")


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
        word.lower() if word in ("UNDO", "RESTART", "RESIGN") else word for word in text.split()
    ]
