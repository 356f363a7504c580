"""Queries that the busiest pages make, turned into SQL once for each process.

Django takes several times longer to build a small query than the database takes to answer it.
Only the SQL is kept. Every call reads the database.
"""

from collections.abc import Callable, Hashable
from copy import copy
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property, lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models import Expression, QuerySet

P = ParamSpec("P")
Row = TypeVar("Row")

_FIELDS: dict[type, "models.Field[Any, Any]"] = {
    int: models.BigIntegerField(),
    str: models.TextField(),
    date: models.DateField(),
    datetime: models.DateTimeField(),
}


class _Blank(Expression):
    """Stands for an argument while the query is built, and is then found among its parameters."""

    def __init__(self, path: tuple[int, ...], kind: type) -> None:
        super().__init__(_FIELDS[kind])
        self.path = path

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any]]:
        return "%s", (self,)

    def filled(self, arguments: Any, connection: Any) -> Any:
        for index in self.path:
            arguments = arguments[index]
        return self.output_field.get_db_prep_value(arguments, connection)


def _shape(argument: object) -> Any:
    return tuple(map(_shape, argument)) if isinstance(argument, tuple) else type(argument)


def _blanks(shape: Any, path: tuple[int, ...] = ()) -> Any:
    if isinstance(shape, tuple):
        return tuple(_blanks(part, (*path, index)) for index, part in enumerate(shape))
    return None if shape is type(None) else _Blank(path, shape)


@dataclass(frozen=True)
class _Statement:
    queryset: QuerySet[Any, Any]
    compiler: Any
    sql: str
    parameters: tuple[Any, ...]

    @cached_property
    def converters(self) -> Any:
        """What turns each column's value into Python's."""
        return self.compiler.get_converters([column for column, *_ in self.compiler.select])

    def rows(self, arguments: tuple[Any, ...]) -> list[Any]:
        """Django makes the rows as usual, from copies that have this SQL. Threads share `self`."""
        connection = connections[DEFAULT_DB_ALIAS]
        values = [
            each.filled(arguments, connection) if isinstance(each, _Blank) else each
            for each in self.parameters
        ]
        compiler, queryset = copy(self.compiler), self.queryset.all()
        compiler.connection = connection
        compiler.as_sql = lambda: (self.sql, values)
        compiler.get_converters = lambda columns: self.converters
        vars(queryset.query)["get_compiler"] = lambda using: compiler
        return list(queryset)


def prepared(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Makes a function that builds a queryset return its rows, and build it only once.

    A positional argument is a value for the database: an int, str, date or datetime, None, or a
    tuple of those. The function is given a stand-in for each value, which it can only put in the
    query or test for None. For a relation among several, write `player__pk__in`. Keyword arguments
    are passed as they are, and each combination gets its own SQL. The function must read nothing
    else that can change, such as the time.
    """

    @lru_cache(maxsize=64)
    def statement(vendor: str, shape: Hashable, **options: Hashable) -> _Statement | None:
        queryset = build(*_blanks(shape), **options)  # type: ignore[arg-type]
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        try:
            return _Statement(queryset, compiler, *compiler.as_sql())
        except EmptyResultSet:
            return None

    @wraps(build)
    def rows(*arguments: P.args, **options: P.kwargs) -> list[Row]:
        vendor = connections[DEFAULT_DB_ALIAS].vendor
        found = statement(vendor, _shape(arguments), **options)  # type: ignore[arg-type]
        return found.rows(arguments) if found else []

    return rows
