"""What a country can declare. The pages, routes and admin actions are derived from `kinds/`."""

from importlib import import_module
from pkgutil import iter_modules

from realm.declarations import kinds


def discover() -> None:
    """Imports every module in `kinds/`. The classes in them register themselves."""
    for module in iter_modules(kinds.__path__):
        import_module(f"{kinds.__name__}.{module.name}")
