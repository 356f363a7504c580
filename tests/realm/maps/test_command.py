import json

import pytest
from django.core.management import CommandError, call_command

from realm.services.map_changes import current_map
from tests.processes import manage, site_environment
from tests.realm.maps import samples


def test_a_dry_run_assumes_a_stagger_and_says_so(import_map):
    data = b"Hex,Terrain\nA1,Forest\nB2,FOREST"
    out, err = import_map(data, "--dry-run", "--json")
    assert json.loads(out) == {"hexes": 2, "adjacent_pairs": 0, "terrain": {"Forest": 2}}
    assert "assumed even_columns" in err
    out, err = import_map(data, "--dry-run", "--json", "--stagger=odd-columns")
    assert (json.loads(out)["adjacent_pairs"], err) == (1, "")


def test_an_import_takes_meanings_before_guesses(import_map, club):
    import_map(samples.TEXT_MAPPER, "--terrain=FIN=sea", "--guess")
    assert current_map().terrain == {"A1": "forest", "A2": "sea", "B1": "sea", "B2": "forest"}


@pytest.mark.parametrize(
    ("data", "flags", "cause"),
    [
        (samples.ROWS, [], "states no stagger"),
        (samples.ROWS, ["--stagger=up"], "--stagger must be"),
        (samples.TEXT_MAPPER, ["--stagger=odd_rows"], "states its own stagger"),
        (samples.TEXT_MAPPER, [], "Say what is meant by “fin” and “jungle”"),
        (samples.TEXT_MAPPER, ["--terrain=fin=lava"], "takes WORD=MEANING"),
        (samples.TEXT_MAPPER, ["--terrain=bog=sea"], "no terrain called “bog”"),
        (b"", ["--dry-run"], "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_import_that_cannot_go_ahead_names_the_cause(import_map, data, flags, cause):
    with pytest.raises(CommandError, match=cause):
        import_map(data, *flags)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"Cannot read .*absent"):
        call_command("import_map", tmp_path / "absent", "--dry-run")


def test_a_dry_run_needs_neither_a_data_folder_nor_a_database(tmp_path):
    (file := tmp_path / "map").write_bytes(samples.TEXT_MAPPER)
    env = site_environment(file / "cannot be made", DATABASE_URL="nonsense")
    done = manage("import_map", file, "--dry-run", "--json", env=env)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["hexes"] == 4
