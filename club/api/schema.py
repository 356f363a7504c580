"""What the OpenAPI schema says of every endpoint."""

from typing import Any

from drf_spectacular import openapi
from drf_spectacular.contrib.knox_auth_token import KnoxTokenScheme
from drf_spectacular.utils import Direction, OpenApiParameter, OpenApiResponse

from club.api.errors import ErrorSerializer
from club.submissions import KEY_HEADER

KEY = OpenApiParameter(
    KEY_HEADER, str, OpenApiParameter.HEADER, description="A repeat with it acts once."
)
NO_KEY = OpenApiParameter(KEY_HEADER, location=OpenApiParameter.HEADER, exclude=True)
"""For a change that is harmless to repeat, and so takes no key."""


class AutoSchema(openapi.AutoSchema):
    def get_override_parameters(self) -> list[Any]:
        """Every request that changes something takes an idempotency key."""
        is_preview = getattr(self.view, "action", None) == "preview"
        return [] if self.method == "GET" or is_preview else [KEY]

    def get_summary(self) -> str | None:
        """The description's first line, so that the list of endpoints reads as sentences."""
        return self.get_description().partition("\n")[0] or None

    def _get_response_bodies(self, direction: Direction = "response") -> Any:
        error = OpenApiResponse(ErrorSerializer, "Turned down. Nothing was changed.")
        refused = self._get_response_for_code(error, "4XX", direction=direction)
        return {**super()._get_response_bodies(direction), "4XX": refused}


class TokenScheme(KnoxTokenScheme):
    target_class = "club.api.protocol.TokenViewer"
    name = "token"
    priority = 1
