"""The figures that the club plays by. They are public, so no viewer is needed."""

from realm.rules.reference import Settings
from realm.storage import store


def current() -> Settings:
    return store.load().settings
