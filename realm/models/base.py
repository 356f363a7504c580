"""Game tables mirror the records in `realm.rules`, field for field, so the store can be generic."""

from enum import StrEnum
from typing import Any

from django.db import models


def country_key(**options: Any) -> "models.ForeignKey[Any]":
    return models.ForeignKey("club.Country", models.PROTECT, related_name="+", **options)


def country_primary_key() -> "models.OneToOneField[Any]":
    return models.OneToOneField("club.Country", models.PROTECT, primary_key=True, related_name="+")


def entry_key(**options: Any) -> "models.ForeignKey[Any]":
    return models.ForeignKey("club.JournalEntry", models.PROTECT, related_name="+", **options)


def optional_account_key() -> "models.ForeignKey[Any]":
    return models.ForeignKey("club.User", models.PROTECT, null=True, blank=True, related_name="+")


def word(**options: Any) -> "models.CharField[Any]":
    """A hex's name, an asset's key or a record's id."""
    return models.CharField(max_length=64, **options)


def choice(kind: type[StrEnum]) -> "models.CharField[Any]":
    return word(choices=[(member.value, member.replace("_", " ").capitalize()) for member in kind])


class Record(models.Model):
    """Written by `realm.storage.store` alone."""

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self._meta.verbose_name} {getattr(self, 'name', None) or self.pk}"
