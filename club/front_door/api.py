"""The front page, the join link and sign-ups."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, permissions, serializers, status
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from club.api.base import Endpoint, IsOfficer, IsOfficerOrReadOnly, LineField, PictureField, id_of
from club.api.editing import EditableEndpoint, on_shown_terms
from club.front_door import editing, selectors, sign_ups
from club.front_door.forms import PICTURE_SIDE, SignUpForm, validate_links
from club.models import CharacterClass, Event, FrontPage, JoinLink, Player, SignUp
from club.views.base import fields_of


class PublicEventSerializer(serializers.ModelSerializer[Event]):
    class Meta:
        model = Event
        fields = [
            "name",
            "starts_at",
            "days",
            "place",
            "place_link",
            "fee",
            "description",
            "cancelled",
        ]


class FrontPageSerializer(serializers.Serializer):
    tagline = LineField(max_length=140, allow_blank=True)
    welcome = serializers.CharField(max_length=4000, allow_blank=True)
    first_day = serializers.CharField(
        max_length=2000, allow_blank=True, help_text="One step on each line."
    )
    links = serializers.CharField(
        max_length=2000,
        allow_blank=True,
        validators=[validate_links],
        help_text="On each line, a label and then an address.",
    )
    picture = PictureField(longest_side=PICTURE_SIDE)
    remove_picture = serializers.BooleanField(write_only=True)
    picture_url = serializers.CharField(source="picture.url", read_only=True, allow_null=True)
    picture_description = LineField(max_length=200, allow_blank=True)
    shows_events = serializers.BooleanField(help_text="The calendar is public.")
    shows_join_link = serializers.BooleanField()
    events = serializers.SerializerMethodField(help_text="The next few, if they are public.")

    @extend_schema_field(PublicEventSerializer(many=True))
    def get_events(self, page: FrontPage) -> Any:
        events = selectors.public_events(self.context["club"], page)
        return PublicEventSerializer(events, many=True).data


class JoinLinkSerializer(serializers.Serializer):
    path = serializers.CharField(
        allow_null=True, read_only=True, help_text="Null if there is none."
    )


class NewSignUpSerializer(serializers.Serializer):
    name = serializers.CharField()
    username = serializers.CharField()
    password = serializers.CharField(trim_whitespace=False)
    has_played = serializers.BooleanField(required=False)
    character_class = id_of(
        CharacterClass.objects.all(), required=False, help_text="Needed unless `has_played`."
    )
    note = serializers.CharField(required=False, allow_blank=True)


class SignUpSerializer(serializers.ModelSerializer[SignUp]):
    class Meta:
        model = SignUp
        fields = ["id", "name", "username", "has_played", "character_class", "note", "at"]


class ApprovalSerializer(serializers.Serializer):
    sign_up = serializers.IntegerField(min_value=1, max_value=2**63 - 1)
    player = id_of(
        Player.objects.all(), allow_null=True, help_text="Their record, or null for a new one."
    )


class ApprovalsSerializer(serializers.Serializer):
    approvals = ApprovalSerializer(many=True)


class DeclinedSerializer(serializers.Serializer):
    sign_ups = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**63 - 1)
    )


@extend_schema(tags=["club"])
class FrontPageViewSet(EditableEndpoint[FrontPage]):
    serializer_class = FrontPageSerializer
    permission_classes = [IsOfficerOrReadOnly]

    def get_object(self) -> FrontPage:
        return FrontPage.current()

    def retrieve(self, request: Request) -> Response:
        """What the club tells visitors. It needs no account."""
        return self.show(self.get_object(), FrontPageSerializer)

    @on_shown_terms
    def partial_update(self, request: Request) -> Response:
        """An officer changes the front page."""
        editing.change_front_page(self.viewer, key=self.key, **self.sent(FrontPageSerializer))
        return self.retrieve(request)


@extend_schema(tags=["club"])
class JoinLinkViewSet(Endpoint[JoinLink]):
    serializer_class = JoinLinkSerializer
    permission_classes = [IsOfficer]

    def retrieve(self, request: Request) -> Response:
        """The link with which anyone may sign up."""
        return self.show(JoinLink.objects.first() or {"path": None}, JoinLinkSerializer)

    @extend_schema(request=None)
    def create(self, request: Request) -> Response:
        """Makes a new join link. Any earlier one stops working."""
        link = editing.renew_join_link(self.viewer, key=self.key)
        return self.show(link, JoinLinkSerializer, created=True)

    def destroy(self, request: Request) -> Response:
        """Revokes the join link."""
        editing.revoke_join_link(self.viewer, key=self.key)
        return Response(status=status.HTTP_204_NO_CONTENT)


@extend_schema(tags=["club"])
class JoinViewSet(Endpoint[SignUp]):
    serializer_class = NewSignUpSerializer
    permission_classes = [permissions.AllowAny]

    @extend_schema(responses={201: SignUpSerializer})
    def create(self, request: Request, token: str) -> Response:
        """Signs up with the join link's token. The account exists once an officer approves it."""
        link = get_object_or_404(JoinLink, token=token)
        sent = self.sent(NewSignUpSerializer)
        password = sent.pop("password")
        typed = fields_of(SignUpForm(sent | {"password1": password, "password2": password}))
        del typed["password1"], typed["password2"]
        address = request.META.get("REMOTE_ADDR", "")
        waiting = sign_ups.sign_up(link, password=password, address=address, key=self.key, **typed)
        return self.show(waiting, SignUpSerializer, created=True)


@extend_schema(tags=["club"])
class SignUpsViewSet(mixins.ListModelMixin, Endpoint[SignUp]):
    """The sign-ups that are waiting for an officer."""

    queryset = SignUp.objects.all()
    serializer_class = SignUpSerializer
    permission_classes = [IsOfficer]

    @extend_schema(request=ApprovalsSerializer, responses={204: None})
    @action(["post"], detail=False)
    def approve(self, request: Request) -> Response:
        """Makes an account for each, or for none if one is refused."""
        approvals = self.sent(ApprovalsSerializer)["approvals"]
        records = {each["sign_up"]: each["player"] for each in approvals}
        sign_ups.approve(self.viewer, records, key=self.key)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=DeclinedSerializer, responses={204: None})
    @action(["post"], detail=False)
    def decline(self, request: Request) -> Response:
        """Deletes sign-ups."""
        sign_ups.decline(self.viewer, self.sent(DeclinedSerializer)["sign_ups"], key=self.key)
        return Response(status=status.HTTP_204_NO_CONTENT)


router = SimpleRouter(use_regex_path=False)
router.register("sign-ups", SignUpsViewSet, basename="sign-up")

urlpatterns = [
    path(
        "front-page/",
        FrontPageViewSet.as_view({"get": "retrieve", "patch": "partial_update"}),
        name="front-page",
    ),
    path(
        "join-link/",
        JoinLinkViewSet.as_view({"get": "retrieve", "post": "create", "delete": "destroy"}),
        name="join-link",
    ),
    path("join/<slug:token>/", JoinViewSet.as_view({"post": "create"}), name="join"),
    *router.urls,
]
