"""Giving a command and previewing it, and the few that need a way of their own."""

from dataclasses import replace
from typing import Any, ClassVar

from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from club.api.base import KEY, TERMS
from club.submissions import TERMS_HEADER, Submission, Terms, seal
from realm.rules.charts import RollContents
from realm.rules.command import Command, Receipt
from realm.rules.corrections import Correct
from realm.selectors import battles, corrections, previews, terms
from realm.services import commands, land_events, refereeing
from realm.web.api.base import RealmEndpoint
from realm.web.api.reading.base import Shown
from realm.web.api.reading.history import DifferenceSerializer
from realm.web.api.writing.base import shape_of


class ReceiptSerializer(Shown):
    record = Receipt
    shows = ("text", "cost", "due", "route", "points", "id")


class PreviewSerializer(Shown):
    record = Receipt
    shows = ("text", "cost", "due", "route", "points")
    coffers = serializers.IntegerField(required=False, help_text="Your country’s, afterwards.")


class Giving(RealmEndpoint):
    rule: ClassVar[type[Command]]
    parameters: ClassVar[list[Any]] = [KEY, TERMS]
    preview_shape: ClassVar[type[Shown]] = PreviewSerializer

    def checked(self) -> Any:
        body = shape_of(self.rule)(data=self.request.data, context=self.get_serializer_context())
        body.is_valid(raise_exception=True)
        return body.validated_data

    def command(self) -> Command:
        return self.checked()

    @property
    def shown(self) -> Terms | None:
        return Submission.of(self.request).shown

    def execute(self) -> Receipt:
        return commands.execute(self.command(), self.viewer, key=self.key, shown=self.shown)

    @action(["post"], detail=False)
    def give(self, request: Request) -> Response:
        return Response(ReceiptSerializer(self.execute()).data)

    @action(["post"], detail=False)
    def preview(self, request: Request) -> Response:
        answer, shown = self.previewed(self.command())
        return Response(answer, headers={TERMS_HEADER: seal(shown)})

    def previewed(self, command: Any) -> tuple[dict[str, Any], Terms]:
        return self.foreseen(command), terms.of(command, self.viewer, self.realm)

    def foreseen(self, command: Any) -> dict[str, Any]:
        preview = previews.preview(command, self.viewer, self.realm)
        answer = dict(PreviewSerializer(preview.receipt).data)
        country = preview.realm.countries.get(getattr(command, "country", 0))
        if country and self.viewer.sees(country.id):
            answer["coffers"] = country.coffers
        return answer


class Rolling(Giving):
    def foreseen(self, command: RollContents) -> dict[str, Any]:
        """A preview has no seed, so its own roll is not the one that would be made."""
        return super().foreseen(command) | {"text": f"The dice would be rolled for {command.at}."}


class Correcting(Giving):
    preview_shape = DifferenceSerializer

    def previewed(self, command: Correct) -> tuple[dict[str, Any], Terms]:
        changed = corrections.preview(command, self.viewer)
        answer = DifferenceSerializer(changed, context=self.get_serializer_context()).data
        return answer, corrections.terms(self.viewer, changed)


class AtEventSerializer(serializers.Serializer[Any]):
    turn = serializers.IntegerField(
        required=False, help_text="The land event meant. If it has passed, nothing is recorded."
    )
    result_seen = serializers.CharField(
        required=False,
        max_length=16,
        help_text="The battle’s `result_version`. A result that has changed since is left alone.",
    )


class Refereeing(Giving):
    """What is sent from the field can arrive late, so it may say what it was meant for."""

    parameters = [KEY, TERMS, AtEventSerializer]

    def execute(self) -> Receipt:
        command, meant = self.checked(), AtEventSerializer(data=self.request.query_params)
        meant.is_valid(raise_exception=True)
        battle = self.realm.battles.get(command.at)
        at_present = battles.fingerprint(battle.outcome if battle else None)
        return refereeing.record(
            command,
            self.viewer,
            turn=meant.validated_data.get("turn", self.realm.clock.current),
            drawn_with=meant.validated_data.get("result_seen", at_present),
            key=self.key,
            shown=self.shown,
        )


class Locking(Giving):
    def execute(self) -> Receipt:
        return land_events.lock(self.viewer, self.checked().turn, key=self.key, shown=self.shown)


class Closing(Giving):
    def command(self) -> Command:
        sent = self.checked()
        return replace(land_events.closing(self.realm, sent.get("results")), turn=sent["turn"])

    def execute(self) -> Receipt:
        return land_events.close(self.viewer, **self.checked(), shown=self.shown)
