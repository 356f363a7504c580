"""A public name, for programs that use Harchaon as a library."""

from realm.storage.store import load

__all__ = ["load"]
