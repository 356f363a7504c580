"""Commands over HTTP: each has its request, a preview, and one way to be executed."""

from realm.web.api.writing import shapes

__all__ = ["shapes"]  # Importing them is what puts them in place of the derived ones.
