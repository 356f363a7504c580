from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers

from club.models import Office, User


class MeSerializer(serializers.Serializer):
    username = serializers.CharField()
    office = serializers.ChoiceField(Office.choices)
    is_referee = serializers.BooleanField()
    liaison_for = serializers.IntegerField(source="liaison_for_id", allow_null=True)
    player = serializers.IntegerField(source="player.pk", allow_null=True)


@extend_schema(tags=["players"])
class Me(generics.RetrieveAPIView[User]):
    """Your account, its roles and its player record."""

    serializer_class = MeSerializer

    def get_object(self) -> User:
        return generics.get_object_or_404(User, pk=self.request.user.pk)
