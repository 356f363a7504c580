"""Two routes for each command: one to give it, and one to preview it."""

from typing import Any

from django.urls import URLPattern, path
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view

from club.submissions import TERMS_HEADER
from realm.rules.charts import RollContents
from realm.rules.command import Command, Right
from realm.rules.corrections import Correct
from realm.rules.turn import CloseEvent, LockEvent
from realm.web.api.writing.base import serializer_for
from realm.web.api.writing.offered import heading, offered
from realm.web.api.writing.views import (
    CloseEventView,
    CommandView,
    CorrectView,
    LockEventView,
    ReceiptSerializer,
    RefereeCommandView,
    RollContentsView,
)

WHO = {
    Right.LIAISON: "The country’s liaison, or an officer who may see its secrets.",
    Right.OFFICER_FOR_COUNTRY: "An officer who may see the country’s secrets.",
    Right.REFEREE: "The battle’s referee, or an officer who may see the battle.",
    Right.OFFICER_FOR_BATTLE: "An officer who may see the battle.",
    Right.OFFICER_FOR_HIDDEN: "An officer who may see what unclaimed hexes hold.",
    Right.OFFICER: "The Marshall or a deputy.",
}

_TOKEN = OpenApiParameter(
    TERMS_HEADER,
    str,
    OpenApiParameter.HEADER,
    description="Send it with the command, which is then given only on these terms.",
    response=[200],
)

_SPECIAL: dict[type[Command], type[CommandView]] = {
    LockEvent: LockEventView,
    CloseEvent: CloseEventView,
    RollContents: RollContentsView,
    Correct: CorrectView,
}


def _routes(rule: type[Command]) -> list[URLPattern]:
    in_the_field = rule.right in (Right.REFEREE, Right.OFFICER_FOR_BATTLE)
    base = _SPECIAL.get(rule, RefereeCommandView if in_the_field else CommandView)
    name = rule.kind.replace("_", " ")
    doc = str(rule.__doc__).split("\n")[0]
    if doc.startswith(f"{rule.__name__}("):  # A dataclass with no docstring is given its signature.
        doc = ""
    shared: dict[str, Any] = {
        "request": serializer_for(rule),
        "tags": [f"commands: {heading(rule)}"],
    }
    described = extend_schema_view(
        give=extend_schema(
            operation_id=rule.kind,
            summary=name.capitalize(),
            description=f"{doc}\n\nWho may: {WHO[rule.right]}".strip(),
            parameters=base.parameters,
            responses=ReceiptSerializer,
            **shared,
        ),
        preview=extend_schema(
            operation_id=f"preview_{rule.kind}",
            summary=f"Preview: {name}",
            description="The same rule, run on what you may see. Nothing is changed.",
            parameters=[_TOKEN],
            responses=base.preview_serializer_class,
            **shared,
        ),
    )
    view: type[CommandView] = described(type(rule.__name__, (base,), {"rule": rule}))
    route = f"commands/{rule.kind}/"
    return [
        path(route, view.as_view({"post": "give"}), name=rule.kind),
        path(f"{route}preview/", view.as_view({"post": "preview"}), name=f"preview_{rule.kind}"),
    ]


def of_commands() -> list[URLPattern]:
    return [route for rule in offered() for route in _routes(rule)]
