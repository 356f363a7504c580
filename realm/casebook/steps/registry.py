"""The verbs of a case's steps. Each is a function whose arguments are the step's own."""

from collections.abc import Callable
from typing import Any, TypeVar

VERBS: dict[str, Callable[..., Any]] = {}

F = TypeVar("F", bound=Callable[..., Any])


def verb(function: F) -> F:
    VERBS[function.__name__] = function
    return function
