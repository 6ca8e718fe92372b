"""Queries that every arrival makes, turned into SQL once.

Django takes several times as long to write a statement as to run it. Only the SQL is kept here:
every call still asks the database.
"""

from collections.abc import Callable, Sequence
from copy import copy
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Model, QuerySet, Value

__all__ = ["compiled"]

Row = TypeVar("Row")
Values = TypeVarTuple("Values")


def compiled(build: Callable[[*Values], QuerySet[Any, Row]]) -> Callable[[*Values], list[Row]]:
    """Turns a function that builds a query into one that gives its rows.

    It is called once, with blanks for arguments. So it may only hand them to lookups, and must
    read nothing that changes, such as the time. No argument may be None.
    """
    statement: _Statement | None = None

    @wraps(build)
    def fetch(*arguments: *Values) -> list[Row]:
        nonlocal statement
        values = [each.pk if isinstance(each, Model) else each for each in arguments]
        if statement is None:
            blanks: Any = [_Blank(place, value) for place, value in enumerate(values)]
            statement = _Statement(build(*blanks))
        return statement.rows(values)

    return fetch


class _Blank(Expression):
    """Stands for an argument, also among the statement's parameters."""

    def __init__(self, place: int, example: object) -> None:
        super().__init__(Value(example).output_field)
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class _Statement:
    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        self._queryset = queryset
        self._compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self._parameters = self._compiler.as_sql()
        converters = self._compiler.get_converters([each[0] for each in self._compiler.select])
        self._compiler.get_converters = lambda _: converters

    def rows(self, values: Sequence[object]) -> list[Any]:
        """Django runs it and makes the rows, through a compiler that has its answer ready."""
        connection = connections[DEFAULT_DB_ALIAS]
        parameters = [
            each.output_field.get_db_prep_value(values[each.place], connection)
            if isinstance(each, _Blank)
            else each
            for each in self._parameters
        ]
        compiler = copy(self._compiler)
        compiler.connection, compiler.as_sql = connection, lambda: (self._sql, parameters)
        queryset: Any = self._queryset.all()
        queryset.query.get_compiler = lambda *_, **__: compiler
        return list(queryset)
