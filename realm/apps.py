"""Loads the kinds of declaration when Django starts."""

from django.apps import AppConfig

from realm import declarations


class RealmConfig(AppConfig):
    name = "realm"

    def ready(self) -> None:
        declarations.discover()
