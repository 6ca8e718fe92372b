"""Counts the values in a JSON body before any is built.

A mebibyte holds half a million of them, and pydantic would word an error for each.
"""

import json
import re
from typing import Any

from django.http import HttpRequest
from ninja.parser import Parser

from accounts.refusals import Refusal

__all__ = ["CountingParser"]

# The fullest body that means anything is a deal, with 53.
MAX_VALUES = 1000
# About where Python's parser gives up.
MAX_DEPTH = 900
# A whole string, even one that never ends, or one mark of structure.
_TOKEN = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?|[][{},:]', re.DOTALL)
# With its key, a value is at most a string, a colon, two brackets and a comma.
_MAX_TOKENS = 5 * MAX_VALUES


class CountingParser(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        text = request.body.decode(json.detect_encoding(request.body), "surrogatepass")
        _count(text)
        return json.loads(text, parse_int=_integer)


def _count(text: str) -> None:
    field, before, values, depth = "body", "", 0, 0
    for seen, match in enumerate(_TOKEN.finditer(text)):
        token = text[match.start() : min(match.end(), match.start() + 60)]
        if token == ":" and depth == 1:
            name = before.strip('"')
            field = name if name.isprintable() else "body"
        depth += (token in "[{") - (token in "]}")
        values += token in "[{,"
        if depth > MAX_DEPTH:
            raise Refusal(400, "bad_request", f"{field}: This is nested too deeply.")
        if values > MAX_VALUES:
            # Too many cards are a fault of the deal, as too few are.
            code = "bad_game" if field == "deal" and before.startswith('"') else "bad_request"
            raise Refusal(422, code, f"{field}: A body holds at most {MAX_VALUES:,} values.")
        if seen > _MAX_TOKENS:
            raise ValueError("These strings and marks have no commas between them.")
        before = token


def _integer(digits: str) -> int:
    """Reading a number is quadratic. One this long is out of every range, whatever follows."""
    return int(digits[:100])
