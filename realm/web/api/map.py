"""The Realm Map as one document, to read and to replace."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from club.api.base import TERMS
from club.changes import require_officer
from club.spreadsheets import Unreadable
from club.submissions import TERMS_HEADER, Submission, seal
from realm.map.files import draft
from realm.rules.atlas import require_fits
from realm.rules.grid import Grid, Hex, Stagger, Terrain, position
from realm.selectors import map_effects, terms
from realm.services import map_changes
from realm.web.api.base import RealmEndpoint, SeesMap
from realm.web.api.serializers import ByHexField
from realm.web.api.writing.base import MAX_TEXT_LENGTH


def _names() -> ByHexField:
    return ByHexField(child=serializers.CharField(max_length=draft.MAX_NAME), default=dict)


class MapSerializer(serializers.Serializer[Any]):
    stagger = serializers.ChoiceField(list(Stagger), help_text="Which lines sit half a hex off.")
    terrain = ByHexField(child=serializers.ChoiceField(list(Terrain)))
    regions = _names()
    labels = _names()
    approval = serializers.CharField(
        max_length=MAX_TEXT_LENGTH, default="", write_only=True, help_text="Who passed its growth."
    )

    def validate_terrain(self, terrain: dict[Hex, Terrain]) -> dict[Hex, Terrain]:
        try:
            draft.check_bounds([position(at) for at in terrain])
        except Unreadable as fault:
            raise serializers.ValidationError(str(fault)) from fault
        return terrain

    def validate(self, sent: dict[str, Any]) -> dict[str, Any]:
        for part, tidy in (("regions", draft.region_name), ("labels", draft.tidy_name)):
            if stray := sent[part].keys() - sent["terrain"].keys():
                raise serializers.ValidationError({part: f"{min(stray)} has no terrain."})
            sent[part] = {at: tidy(name) for at, name in sent[part].items()}
        return sent


class MapPreviewSerializer(serializers.Serializer[Any]):
    warnings = serializers.ListField(
        child=serializers.CharField(), help_text="Of the journeys that you may see, those affected."
    )


class MapViewSet(RealmEndpoint):
    serializer_class = MapSerializer
    permission_classes = [SeesMap]

    def retrieve(self, request: Request) -> Response:
        """The terrain and the names on it, by hex. Empty until a map has been made."""
        response = self.show(self.realm.grid, MapSerializer)
        response[TERMS_HEADER] = seal(terms.of_map(self.realm))
        return response

    @extend_schema(parameters=[TERMS])
    def update(self, request: Request) -> Response:
        """An officer replaces the map. Owned land cannot be drowned, nor a ship stranded."""
        require_officer(self.viewer, "change the map")
        sent = self.sent(MapSerializer)
        approval = sent.pop("approval")
        shown = Submission.of(request).shown
        map_changes.adopt(Grid(**sent), self.viewer, approval=approval, key=self.key, shown=shown)
        return self.show(map_changes.current_map(), MapSerializer)

    @extend_schema(responses=MapPreviewSerializer)
    def preview(self, request: Request) -> Response:
        """What this map would do to the parties and ships that are under way. Nothing is saved."""
        require_officer(self.viewer, "change the map")
        sent = self.sent(MapSerializer)
        grid = Grid(sent["terrain"], sent["stagger"])
        require_fits(self.realm, grid)
        answer = {"warnings": map_effects.warnings(self.realm, grid)}
        return Response(answer, headers={TERMS_HEADER: seal(terms.of_map(self.realm))})
