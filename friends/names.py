"""What the name of a league or an event may be."""

import unicodedata

from accounts.names import MAX_TYPED_LENGTH
from core.refusals import Refusal

MAX_NAME_LENGTH = 40

# Emoji and several scripts are spelt with these.
_JOINERS = "\u200c\u200d"


def checked_title(text: str, whose: str) -> str:
    normal = unicodedata.normalize("NFC", text) if len(text) <= MAX_TYPED_LENGTH else ""
    name = " ".join(normal.split())
    if not 1 <= len(name) <= MAX_NAME_LENGTH:
        raise Refusal(422, "bad_name", f"{whose}'s name has 1 to {MAX_NAME_LENGTH} characters.")
    if any(unicodedata.category(c) in ("Cc", "Cf", "Cs") and c not in _JOINERS for c in name):
        raise Refusal(422, "bad_name", f"{whose}'s name can't hold invisible characters.")
    if not any(character.isalnum() for character in name):
        raise Refusal(422, "bad_name", f"{whose}'s name needs a letter or a digit.")
    return name
