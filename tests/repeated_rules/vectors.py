from pathlib import Path

import pytest
import yaml

VECTORS = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())


def each(section, names):
    """Runs a test once for each row of a section, with the row's values under these names."""
    return pytest.mark.parametrize(names, VECTORS[section])


each_battle = pytest.mark.parametrize(
    "battle", VECTORS["musters"].values(), ids=list(VECTORS["musters"])
)
