import re
from typing import Any

import msgspec
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from club.refusals import Refusal
from tabletop import selectors
from tabletop.forms.sheets import LARGEST_ID
from tabletop.models import Price, Sheet, Step
from tabletop.rules import dice
from tabletop.rules.play.index import offered

LOST_PLUS = re.compile(r"(?<=[0-9%]) +(?=[0-9dD])")
"""A + that is not written as %2B arrives as a space."""


class SuitSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(help_text="Such as Light/5a.")
    weight = serializers.FloatField(help_text="In pounds.")
    price = serializers.IntegerField(help_text="In pence.")
    average_apv = serializers.IntegerField()
    pieces = serializers.ListField(child=serializers.CharField())


class DiceSerializer(serializers.Serializer[Any]):
    dice = serializers.CharField(
        max_length=dice.LONGEST_TEXT,
        help_text="Such as 3d6+2. At most 100 dice in all, of at most 100 sides.",
    )

    def validate_dice(self, text: str) -> Any:
        try:
            return dice.parse(LOST_PLUS.sub("+", text))
        except Refusal as refusal:
            raise serializers.ValidationError(refusal.message, refusal.code) from refusal


class OddsSerializer(serializers.Serializer[Any]):
    dice = serializers.CharField()
    outcomes = serializers.DictField(
        child=serializers.FloatField(), help_text="Each total, and its probability."
    )


class SheetQuestionSerializer(serializers.Serializer[Any]):
    step = serializers.IntegerField()
    position = serializers.IntegerField()
    text = serializers.CharField()
    why = serializers.CharField(allow_blank=True, help_text="What the documents lack.")
    dice = serializers.CharField(allow_null=True, help_text="For a roll.")
    odds = serializers.DictField(child=serializers.FloatField())
    options = serializers.DictField(child=serializers.CharField(), help_text="For a choice.")


class SheetSerializer(serializers.ModelSerializer[Sheet]):
    class Meta:
        model = Sheet
        fields = ["uid", "name", "game", "seed", "changed_at"]
        read_only_fields = ["uid", "changed_at"]
        extra_kwargs = {"seed": {"required": False}}


class SheetInFullSerializer(SheetSerializer):
    state = serializers.DictField(read_only=True)
    question = serializers.SerializerMethodField()
    actions = serializers.SerializerMethodField(
        help_text="What can be done now: under each person’s id, and under `sheet`."
    )

    class Meta(SheetSerializer.Meta):
        fields = [*SheetSerializer.Meta.fields, "state", "question", "actions"]

    @extend_schema_field(SheetQuestionSerializer(allow_null=True))
    def get_question(self, sheet: Sheet) -> Any:
        step = selectors.open_step(sheet)
        try:
            waiting = selectors.resumed(sheet, step) if step else None
        except Refusal:
            return None
        if step is None or waiting is None or (question := waiting.question) is None:
            return None
        place = {"step": step.number, "position": len(waiting.answers)}
        return SheetQuestionSerializer(
            vars(question) | place | {"text": question.label, "odds": question.odds}
        ).data

    def get_actions(self, sheet: Sheet) -> dict[str, list[str]]:
        scene = sheet.scene()
        return {
            str(who.id) if who else "sheet": [
                a.key for g in offered(scene, who).values() for a in g
            ]
            for who in [None, *scene.people]
        }


class SheetStepSerializer(serializers.ModelSerializer[Step]):
    working = serializers.SerializerMethodField()

    class Meta:
        model = Step
        fields = ["number", "at", "title", "undone", "working"]

    undone = serializers.SerializerMethodField()

    def get_undone(self, step: Step) -> bool:
        return step.status == Step.Status.UNDONE

    def get_working(self, step: Step) -> list[dict[str, str]]:
        return [msgspec.structs.asdict(line) for line in step.lines]


class SheetBeginSerializer(serializers.Serializer[Any]):
    action = serializers.CharField(max_length=40)
    who = serializers.IntegerField(required=False, min_value=1, max_value=LARGEST_ID)
    inputs = serializers.DictField(
        child=serializers.JSONField(allow_null=True),
        required=False,
        help_text="By name, as on the action’s form. One that is left out has its default.",
    )


class SheetUndoSerializer(serializers.Serializer[Any]):
    step = serializers.IntegerField(min_value=1, max_value=LARGEST_ID)


class SheetAnswerSerializer(SheetUndoSerializer):
    position = serializers.IntegerField(min_value=0, max_value=LARGEST_ID)
    answer = serializers.CharField(
        max_length=400,
        help_text="`roll`, `roll-on`, what real dice show, an option’s key or a number.",
    )


class ListedPriceSerializer(serializers.ModelSerializer[Price]):
    class Meta:
        model = Price
        fields = ["item", "pence", "unit", "vendor"]
