from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from club.api.base import TERMS, Endpoint, IsOfficer, LineField
from club.selectors.calendar import today
from club.submissions import TERMS_HEADER, Submission, seal
from harchaon.rules_file import adoption, export
from realm.selectors import amendments, sight
from realm.web.api.reading.reference import ChangedValueSerializer
from realm.web.api.writing.views import ReceiptSerializer


class ExportChoiceSerializer(serializers.Serializer[Any]):
    charts = serializers.BooleanField(default=False, help_text="Include the secret charts.")


class RulesFileSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(trim_whitespace=False, help_text="The whole file, as YAML.")


class AdoptRulesFileSerializer(RulesFileSerializer):
    passed_by = LineField(max_length=300)
    reason = LineField(max_length=500, default="")


@extend_schema(tags=["club"])
class RulesFileViewSet(Endpoint[Any]):
    permission_classes = [IsOfficer]
    pagination_class = None

    @extend_schema(parameters=[ExportChoiceSerializer], responses=RulesFileSerializer)
    def export(self, request: Request) -> Response:
        """The club's settings, catalogue, ranks, classes and spells."""
        text = export.text(self.viewer, self.request.club, **self.sent(ExportChoiceSerializer))
        return Response({"text": text})

    @extend_schema(request=AdoptRulesFileSerializer, responses=ChangedValueSerializer(many=True))
    def preview(self, request: Request) -> Response:
        """What adopting a file would change. The `Terms-Token` header is for the adoption."""
        seen = sight.visible(self.viewer)
        planned = adoption.plan(realm=seen, club=self.request.club, **self._file_and_vote())
        review = amendments.review(planned.command, self.viewer, seen)
        changes = ChangedValueSerializer(review.changes, many=True).data
        return Response(changes, headers={TERMS_HEADER: seal(review.terms)})

    @extend_schema(
        parameters=[TERMS], request=AdoptRulesFileSerializer, responses=ReceiptSerializer
    )
    def adopt(self, request: Request) -> Response:
        """Adopts a file as one amendment, all of it or none."""
        submission = Submission.of(self.request)
        receipt = adoption.adopt(self.viewer, submission=submission, **self._file_and_vote())
        return Response(ReceiptSerializer(receipt).data)

    def _file_and_vote(self) -> dict[str, Any]:
        return self.sent(AdoptRulesFileSerializer) | {"day": today(self.request.club)}


urlpatterns = [
    path(
        "rules-file/",
        RulesFileViewSet.as_view({"get": "export", "post": "adopt"}),
        name="api_rules_file",
    ),
    path(
        "rules-file/preview/",
        RulesFileViewSet.as_view({"post": "preview"}),
        name="api_rules_file_preview",
    ),
]
