"""The Python interface: whatever the engine and the solver export."""

import inspect
import typing
from collections.abc import Mapping

import games.engine
import games.solver


def interface():
    found = {}
    for module in (games.engine, games.solver):
        for name in module.__all__:
            found |= _entries(f"{module.__name__}.{name}", getattr(module, name))
    # Its value is meant to rise.
    return found | {"games.solver.VERSION": {"has": [type(games.solver.VERSION).__name__]}}


def _entries(name, thing):
    if inspect.isclass(thing):
        return _class(name, thing)
    if values := typing.get_args(thing):
        return {name: {"has": sorted(values)}}
    if callable(thing):
        return {name: {"takes": parameters_of(thing)}}
    return {name: {"has": sorted(thing) if isinstance(thing, Mapping) else [repr(thing)]}}


def _class(name, kind):
    bases = [base for base in kind.__mro__ if base.__module__ == "builtins"]
    facts = [f"base {base.__name__}" for base in bases if base is not object]
    if issubclass(kind, Exception):
        return {name: {"has": facts}}
    members = {*dir(kind), *typing.get_type_hints(kind)} - {n for b in bases for n in dir(b)}
    found = {}
    for member in sorted(each for each in members if not each.startswith("_")):
        if inspect.isroutine(method := getattr(kind, member, None)) and callable(method):
            found[f"{name}.{member}"] = {"takes": parameters_of(method)}
        else:
            facts.append(f"attribute {member}")
    if kind.__hash__:
        facts.append("a hash")
    return found | {name: {"takes": parameters_of(kind), "has": facts}}


def parameters_of(function):
    found = {}
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        is_variadic = each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
        words = ["optional"] if is_variadic or each.default is not each.empty else []
        if each.kind <= each.VAR_POSITIONAL:
            words.append(f"place:{place}")
        if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY):
            words.append("by:name")
        found[each.name] = " ".join(words)
    return found
