"""Accounts and their roles, and the links that make or recover one."""

from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from club.api.base import Endpoint, IsOfficer, LineField, id_of
from club.api.editing import EditableEndpoint, on_shown_terms
from club.models import AccessLink, Country, User
from club.selectors import people
from club.services import links, roles


class AccountSerializer(serializers.ModelSerializer[User]):
    player = serializers.IntegerField(source="player.pk", allow_null=True)

    class Meta:
        model = User
        fields = ["id", "username", "office", "is_referee", "liaison_for", "is_active", "player"]


class RoleFields(serializers.Serializer[Any]):
    deputy = serializers.BooleanField(required=False, help_text="Only the Marshall appoints one.")
    is_referee = serializers.BooleanField(required=False)
    liaison_for = id_of(Country.objects.all(), required=False, allow_null=True)


class RolesSerializer(RoleFields):
    is_active = serializers.BooleanField(help_text="False closes the account.")


class InvitationSerializer(RoleFields):
    invitee = LineField(max_length=80, help_text="So that you can tell the links apart.")
    player = id_of(people.players(), required=False, allow_null=True)


class LinkSerializer(serializers.ModelSerializer[AccessLink]):
    class Meta:
        model = AccessLink
        fields = (
            *("id", "made_by", "expires_at", "account"),
            *("invitee", "office", "is_referee", "liaison_for", "player"),
        )


class IssuedSerializer(serializers.Serializer[links.Issued]):
    link = LinkSerializer()
    url = serializers.SerializerMethodField(help_text="To pass on. No other answer holds it.")

    def get_url(self, issued: links.Issued) -> str:
        return self.context["request"].build_absolute_uri(issued.path)


@extend_schema(tags=["club"])
class AccountsViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, EditableEndpoint[User]):
    """For officers: every account and its roles."""

    queryset = User.objects.select_related("player").order_by("username")
    serializer_class = AccountSerializer
    permission_classes = [IsOfficer]
    shown_as = {"deputy": "office"}

    @extend_schema(request=RolesSerializer)
    @on_shown_terms
    def partial_update(self, request: Request, pk: int) -> Response:
        """Taking a role away also ends the account's tokens, and the links that it made."""
        account = self.get_object()
        wanted = roles.held_by(account) | self.sent(RolesSerializer)
        roles.set_roles(self.viewer, account, key=self.key, **wanted)
        return self.answer(account)

    @extend_schema(request=None, responses={201: IssuedSerializer})
    @action(["post"], detail=True)
    def reset(self, request: Request, pk: int) -> Response:
        """Makes a link that sets a new password. It works once, within a day."""
        issued = links.make_reset(self.viewer, self.get_object(), key=self.key)
        return self.show(issued, IssuedSerializer, created=True)


@extend_schema(tags=["club"])
class LinksViewSet(mixins.ListModelMixin, Endpoint[AccessLink]):
    """For officers: the invitations and reset links that still work."""

    serializer_class = LinkSerializer
    permission_classes = [IsOfficer]

    def get_queryset(self) -> QuerySet[AccessLink]:
        return AccessLink.objects.filter(expires_at__gt=timezone.now())

    @extend_schema(request=InvitationSerializer, responses={201: IssuedSerializer})
    def create(self, request: Request) -> Response:
        """Makes an invitation. It works once, within 14 days."""
        issued = links.invite(self.viewer, key=self.key, **self.sent(InvitationSerializer))
        return self.show(issued, IssuedSerializer, created=True)

    def destroy(self, request: Request, pk: int) -> Response:
        """Revokes a link. One that is gone already stays so."""
        if link := self.get_queryset().filter(pk=pk).first():
            links.revoke(self.viewer, link, key=self.key)
        return Response(status=status.HTTP_204_NO_CONTENT)
