"""A small kind of declaration with its rule, which only `test_new_kind.py` loads."""

from realm.declarations.base import Kind, Section
from realm.declarations.forms import FilingForm
from realm.forms.fields import HexField
from realm.rules.building import Build
from realm.rules.command import Filing
from realm.rules.grid import Hex


class QueueVillage(Filing, kind="queue_village"):
    at: Hex

    def apply(self, realm):
        return Build(country=self.country, asset="village", at=self.at, queue=True).apply(realm)


class QueueVillageForm(FilingForm):
    rule = QueueVillage
    title = "Plan a village"
    button = "Plan it"

    at = HexField(label="Hex")


class QueueVillageKind(Kind, order=112):
    form = QueueVillageForm
    listed = Section.BUILDING, 15
    summary = "Free for now"

    def options(self, panel):
        if panel.is_own:
            yield panel.option(
                "Plan a village here", QueueVillage(country=self.country, at=panel.at)
            )
