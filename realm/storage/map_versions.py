"""The stored versions of the Realm Map."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from hashlib import sha256

import msgspec

from realm.models import MapVersion
from realm.rules.frozen import FrozenDict
from realm.rules.grid import Grid, Stagger, Terrain, in_order


def save(grid: Grid) -> int:
    """Stores a map and gives its version, which the command `SetMap` then puts in use."""
    content = {
        "stagger": grid.stagger.value,
        "terrain": {at: terrain.value for at, terrain in grid.terrain.items()},
        "regions": dict(grid.regions),
        "labels": dict(grid.labels),
    }
    digest = sha256(msgspec.json.encode(content, order="sorted")).hexdigest()
    version = int(digest[:13], 16)  # 52 bits, which JavaScript still counts exactly.
    MapVersion.objects.bulk_create([MapVersion(id=version, **content)], ignore_conflicts=True)
    return version


@lru_cache(maxsize=4)
def _load(version: int) -> Grid:
    row = MapVersion.objects.get(pk=version)
    terrain = {at: Terrain(row.terrain[at]) for at in in_order(row.terrain)}
    regions, labels = FrozenDict(row.regions), FrozenDict(row.labels)
    return Grid(FrozenDict(terrain), Stagger(row.stagger), regions, labels)


class _Versions(Mapping[int, Grid]):
    def __getitem__(self, version: int) -> Grid:
        return _load(version)

    def __contains__(self, version: object) -> bool:
        return isinstance(version, int) and MapVersion.objects.filter(pk=version).exists()

    def __iter__(self) -> Iterator[int]:
        return iter(MapVersion.objects.values_list("pk", flat=True))

    def __len__(self) -> int:
        return MapVersion.objects.count()


VERSIONS = _Versions()
