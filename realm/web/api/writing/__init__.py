"""Commands over HTTP: each has its request, a preview, and one way to be executed."""

from realm.web.api.writing import serializers

__all__ = ["serializers"]  # Importing the module registers its serializers.
