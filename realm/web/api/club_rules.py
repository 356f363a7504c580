"""The club's own rulings and rulebook."""

from django.urls import reverse
from rest_framework import mixins, serializers, status
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from club.api.base import IsOfficerOrReadOnly, LineField
from club.api.editing import EditableEndpoint, on_shown_terms
from realm.forms.club_rules import WEB_ADDRESS
from realm.models import ClubRuling, Rulebook
from realm.services import club_rules


class ClubRulingSerializer(serializers.ModelSerializer[ClubRuling]):
    title = LineField(max_length=120)

    class Meta:
        model = ClubRuling
        fields = ["id", "title", "text", "published_at", "edited_at", "withdrawn_at"]


class RulebookSerializer(serializers.Serializer[Rulebook]):
    link = serializers.CharField(max_length=500, allow_blank=True, validators=[WEB_ADDRESS])
    pdf_url = serializers.SerializerMethodField(help_text="Empty if no PDF has been uploaded.")

    def get_pdf_url(self, rulebook: Rulebook) -> str:
        return reverse("realm:rulebook") if rulebook.pdf_size else ""


class ClubRulingsViewSet(
    mixins.ListModelMixin, mixins.RetrieveModelMixin, EditableEndpoint[ClubRuling]
):
    """The rulings that the club's officers have published, newest first."""

    queryset = ClubRuling.objects.all()
    serializer_class = ClubRulingSerializer
    permission_classes = [IsAuthenticated, IsOfficerOrReadOnly]

    def create(self, request: Request) -> Response:
        """An officer publishes a ruling, and every member is told."""
        ruling = club_rules.publish(self.viewer, key=self.key, **self.sent(ClubRulingSerializer))
        return self.answer(ruling, created=True)

    @on_shown_terms
    def partial_update(self, request: Request, pk: int) -> Response:
        """An officer edits a ruling."""
        return self.change(club_rules.edit, ClubRulingSerializer)

    @on_shown_terms
    def destroy(self, request: Request, pk: int) -> Response:
        """An officer withdraws a ruling. It stays in the list, with `withdrawn_at`."""
        club_rules.withdraw(self.viewer, self.get_object(), key=self.key)
        return Response(status=status.HTTP_204_NO_CONTENT)


class RulebookViewSet(EditableEndpoint[Rulebook]):
    serializer_class = RulebookSerializer
    permission_classes = [IsAuthenticated, IsOfficerOrReadOnly]

    def get_object(self) -> Rulebook:
        return Rulebook.current()

    def retrieve(self, request: Request) -> Response:
        """Where to find the club's rulebook."""
        return self.show(self.get_object(), RulebookSerializer)

    @on_shown_terms
    def partial_update(self, request: Request) -> Response:
        """An officer changes the link. A PDF is uploaded on the Rules page."""
        club_rules.change_rulebook(self.viewer, key=self.key, **self.sent(RulebookSerializer))
        return self.retrieve(request)
