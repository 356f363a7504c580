"""Public names, for programs that use Harchaon as a library."""

from realm.selectors.previews import preview
from realm.services.commands import execute

__all__ = ["execute", "preview"]
