"""What a release promises, in a form that can be compared with what a later one does.

A surface, such as the API, maps each of its entries to up to three parts:

    "POST /api/v1/races": {
        "takes": {"body.minutes": "default:15 integer maximum:60 minimum:1 optional"},
        "gives": {"200.id": "string"},
        "has": ["any other fact"]
    }

A field is described by words: its types, `optional`, `=value` for each value of an enumeration,
and `keyword:value` for a bound or the like. `a.b` is a field of `a`, and `a.[]` is any item of it.
"""

import json
from collections import defaultdict

_TYPES = {"array", "boolean", "integer", "null", "number", "object", "string"}
_UPPER = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
_LOWER = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
_DEMANDS = ("format", "pattern", "multipleOf", "uniqueItems")
KEYWORDS = (*_UPPER, *_LOWER, *_DEMANDS, "default")
_NAMES = {list: "array", bool: "boolean", int: "integer", float: "number", dict: "object"}


def word(value):
    """Any JSON value, without spaces."""
    return json.dumps(value, separators=(",", ":")).strip('"').replace(" ", "\\u0020")


def fields_seen(examples):
    """The fields of some JSON objects, described as above."""
    found = defaultdict(set)

    def look(prefix, objects):
        for name in {name for each in objects for name in each}:
            values = [each[name] for each in objects if name in each]
            if len(values) < len(objects):
                found[prefix + name].add("optional")
            describe(prefix + name, values)

    def describe(path, values):
        found[path] |= {"null" if v is None else _NAMES.get(type(v), "string") for v in values}
        look(f"{path}.", [value for value in values if isinstance(value, dict)])
        if items := [item for value in values if isinstance(value, list) for item in value]:
            describe(f"{path}.[]", items)

    look("", examples)
    return {path: " ".join(sorted(words)) for path, words in found.items()}


class _Field:
    def __init__(self, text):
        words = set(text.split())
        self.is_optional = "optional" in words
        self.values = {each for each in words if each.startswith("=")}
        self.keywords = dict(each.split(":", 1) for each in words - self.values if ":" in each)
        self.types = words & _TYPES or set(_TYPES)
        if "number" in self.types:
            self.types.add("integer")


def broken(released, current):
    """A sentence for each thing in a released surface that is now gone or narrower."""
    return [
        f"{name}: {fault}"
        for name, entry in released.items()
        for fault in (_faults(entry, current[name]) if name in current else ["is gone"])
    ]


def _faults(old, new):
    yield from (f"no longer has {it}" for it in old.get("has", ()) if it not in new.get("has", ()))
    for part, compare in (("takes", _narrowed_input), ("gives", _changed_output)):
        for path, text in old.get(part, {}).items():
            if path not in new.get(part, {}):
                yield f"no longer {part} {path}"
                continue
            was, now = _Field(text), _Field(new[part][path])
            yield from (f"{path} {fault}" for fault in compare(was, now))
            if now.values and (lost := was.values - now.values):
                yield f"{path} lost the values {' '.join(sorted(lost))}"
    taken = old.get("takes", {})
    for path, text in new.get("takes", {}).items():
        parent, _, name = path.rpartition(".")
        is_reached = path not in taken and (not parent or parent in taken) and name != "[]"
        if is_reached and not _Field(text).is_optional:
            yield f"{path} is new, and required"


def _narrowed_input(was, now):
    if was.is_optional and not now.is_optional:
        yield "is now required"
    if lost := was.types - now.types:
        yield f"can no longer be {' or '.join(sorted(lost))}"
    if now.values and not was.values:
        yield "now takes only listed values"
    for keyword in sorted({*was.keywords, *now.keywords}):
        before, after = was.keywords.get(keyword), now.keywords.get(keyword)
        if _is_stricter(keyword, before, after):
            yield f"has {keyword} {after}, and had {before}"


def _is_stricter(keyword, before, after):
    if keyword in _UPPER:
        return float(after or "inf") < float(before or "inf")
    if keyword in _LOWER:
        return float(after or "-inf") > float(before or "-inf")
    if keyword in _DEMANDS:
        return after not in (None, before)
    return before not in (None, after)


def _changed_output(was, now):
    if now.is_optional and not was.is_optional:
        yield "may now be missing"
    if gained := now.types - was.types:
        yield f"may now be {' or '.join(sorted(gained))}"
    if was.keywords.get("format") not in (None, now.keywords.get("format")):
        yield f"is no longer a {was.keywords['format']}"
