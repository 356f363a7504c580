"""The views that execute and preview commands."""

from dataclasses import replace
from typing import Any, ClassVar
from urllib.parse import urlencode

from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from club import journal, long_work
from club.api.base import TERMS
from club.submissions import TERMS_HEADER, Submission, Terms, seal
from realm.forms import results
from realm.rules.charts import RollContents
from realm.rules.command import Command, Receipt
from realm.rules.corrections import Correct
from realm.rules.docket import ReportResult, judged
from realm.selectors import battles, corrections, facts, quotes, terms
from realm.services import commands, land_events, refereeing
from realm.web import called_off
from realm.web.api.base import RealmEndpoint
from realm.web.api.reading.base import ResponseSerializer
from realm.web.api.reading.journal import DifferenceSerializer
from realm.web.api.writing.base import serializer_for


class ReceiptSerializer(ResponseSerializer):
    record = Receipt
    field_names = ("text", "cost", "due", "route", "points", "id")


class PreviewSerializer(ResponseSerializer):
    record = Receipt
    field_names = ("text", "cost", "due", "route", "points")
    coffers = serializers.IntegerField(required=False, help_text="Your country’s, afterwards.")
    note = serializers.CharField(
        required=False, help_text="Why it has to wait, and when it is expected. Usually empty."
    )


class CommandView(RealmEndpoint):
    rule: ClassVar[type[Command]]
    parameters: ClassVar[list[Any]] = [TERMS]
    preview_serializer_class: ClassVar[type[ResponseSerializer]] = PreviewSerializer

    def validated_body(self) -> Any:
        body = serializer_for(self.rule)(
            data=self.request.data, context=self.get_serializer_context()
        )
        body.is_valid(raise_exception=True)
        return body.validated_data

    def command(self) -> Command:
        return self.validated_body()

    @property
    def shown_terms(self) -> Terms | None:
        return Submission.of(self.request).shown

    def execute(self) -> Receipt:
        return commands.execute(self.command(), self.viewer, key=self.key, shown=self.shown_terms)

    @action(["post"], detail=False)
    def give(self, request: Request) -> Response:
        return Response(ReceiptSerializer(self.execute()).data)

    @action(["post"], detail=False)
    def preview(self, request: Request) -> Response:
        answer, shown = self.preview_with_terms(self.command())
        return Response(answer, headers={TERMS_HEADER: seal(shown)})

    def preview_with_terms(self, command: Any) -> tuple[dict[str, Any], Terms]:
        quote = quotes.of(command, self.viewer, self.realm, self.request.club)
        answer = dict(PreviewSerializer(quote.receipt).data)
        if quote.balance is not None:
            answer |= {"coffers": quote.balance, "note": quote.note}
        return answer, terms.of(command, self.viewer, self.realm)


class RollContentsView(CommandView):
    def preview_with_terms(self, command: RollContents) -> tuple[dict[str, Any], Terms]:
        """A preview has no dice seed, so its roll would differ from the real one."""
        answer, shown = super().preview_with_terms(command)
        return answer | {"text": f"The dice would be rolled for {command.at}."}, shown


class CorrectView(CommandView):
    preview_serializer_class = DifferenceSerializer

    def execute(self) -> Receipt:
        with long_work.running(self.request):
            return super().execute()

    def preview_with_terms(self, command: Correct) -> tuple[dict[str, Any], Terms]:
        with long_work.running(self.request):
            changed = corrections.preview(command, self.viewer)
        answer = DifferenceSerializer(changed, context=self.get_serializer_context()).data
        return answer, corrections.terms(self.viewer, changed)


class AtEventSerializer(serializers.Serializer[Any]):
    turn = serializers.IntegerField(
        required=False, help_text="The campaign event meant. If it has passed, nothing is recorded."
    )
    result_seen = serializers.CharField(
        required=False,
        max_length=16,
        help_text="The battle’s `result_version`. A result that has changed since is left alone.",
    )


class RefereeCommandView(CommandView):
    """A request from the field can arrive late, so it may name the event that it was for."""

    parameters = [TERMS, AtEventSerializer]

    def execute(self) -> Receipt:
        command, query = self.validated_body(), AtEventSerializer(data=self.request.query_params)
        query.is_valid(raise_exception=True)
        turn = query.validated_data.get("turn", self.realm.clock.current)
        if isinstance(command, ReportResult) and not journal.made_with(self.viewer, self.key):
            self._refuse_if_called_off(command, turn)
        battle = self.realm.battles.get(command.at)
        current_version = battles.fingerprint(battle.outcome if battle else None)
        return refereeing.record(
            command,
            self.viewer,
            turn=turn,
            drawn_with=query.validated_data.get("result_seen", current_version),
            key=self.key,
            shown=self.shown_terms,
        )

    def _refuse_if_called_off(self, command: ReportResult, turn: int) -> None:
        if battle := called_off.battle(self.viewer, turn, command.at):
            fields = results.as_posted(judged(self.realm, battle, command.outcome)) | {"turn": turn}
            form = urlencode(fields, doseq=True)
            raise called_off.refer_to_officers(self.viewer, self.request.club, command.at, form)


class LockEventView(CommandView):
    def execute(self) -> Receipt:
        return land_events.lock(
            self.viewer, self.validated_body().turn, key=self.key, shown=self.shown_terms
        )


class CloseEventView(CommandView):
    def command(self) -> Command:
        sent = self.validated_body()
        return replace(facts.close_command(self.realm, sent.get("results")), turn=sent["turn"])

    def execute(self) -> Receipt:
        with long_work.running(self.request):  # On PostgreSQL its backup takes seconds.
            return land_events.close(self.viewer, **self.validated_body(), shown=self.shown_terms)
