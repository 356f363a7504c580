"""schemathesis, over every app's endpoints. HARCHAON_FUZZ=30 tries that many cases of each."""

import json
import os
from itertools import product
from random import Random
from urllib.parse import urlencode

import schemathesis
from django.db import transaction
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode

from club.models import Character, Event, Player, User
from realm.rules.state import TABLES

CASES = int(os.environ.get("HARCHAON_FUZZ", 2))


def real_values(scene):
    """By field. Random ids would be turned away before they reached a rule."""
    realm = scene.realm
    countries = (
        *("country", "to", "of", "owner", "side", "winner", "held_for"),
        *("bouts", "absent", "escaped", "killed", "sunk"),
    )
    hexes = ("at", "to", "target", "capitol", "treasury", "landing", "via", "land", "targets")
    ids = {table: list(getattr(realm, table)) for table in TABLES.values()}
    text = dict.fromkeys(hexes, (*realm.grid.terrain, *ids["battles"] * 5, "Z99"))
    text |= dict.fromkeys(("asset", "structure", "settlement", "key"), ids["assets"])
    text |= {name: ids[f"{name}s"] for name in ("war", "work", "ship", "passage")}
    text |= {"party": ids["parties"], "reason": ["A test"]}
    text["id"] = [key for keys in ids.values() for key in keys[:3] if isinstance(key, str)]
    numbers = dict.fromkeys((*countries, "id", "character_class"), ids["countries"])
    characters, players, events, accounts = (
        list(model.objects.values_list("pk", flat=True))
        for model in (Character, Player, Event, User)
    )
    numbers |= dict.fromkeys(("leader", "character", "fighters"), characters)
    numbers |= {"player": players, "referee": accounts, "turn": [1, 2]}
    numbers["id"] = [*numbers["id"], *events, *characters[:3]]
    return {str: text, int: numbers}


def grounded(value, real, random, name=""):
    """The value, with most of its ids and hexes swapped for ones that exist."""
    if isinstance(value, dict):
        return {key: grounded(inner, real, random, key) for key, inner in value.items()}
    if isinstance(value, list):
        return [grounded(inner, real, random, name) for inner in value]
    choices = real.get(type(value), {}).get(name)
    return random.choice(choices) if choices and random.random() < 0.95 else value


def cases_of(operation):
    found = []
    valid, invalid = (operation.as_strategy(generation_mode=mode) for mode in GenerationMode)

    @settings(max_examples=CASES, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(valid | invalid if CASES > 2 else valid)
    def collect(case):
        found.append(case)

    collect()
    return found


def test_no_call_ends_in_a_server_error(api, scene, marshall, avalons_deputy):
    document = api(None).get("/api/schema/").json()
    # A preview takes its command's body, so each case is sent to both.
    previews = {path for path in document["paths"] if path.endswith("/preview/")}
    document["paths"] = {k: v for k, v in document["paths"].items() if k not in previews}
    clients = [api(who) for who in (marshall, avalons_deputy, scene.liaisons["Cymru"], None)]
    real, random, statuses, faults = real_values(scene), Random(0), set(), {}

    for result in schemathesis.openapi.from_dict(document).get_all_operations():
        for case in cases_of(result.ok()):
            case.path_parameters = grounded(case.path_parameters, real, random)
            plain = isinstance(case.body, dict | list | str | int | float | None)
            body = json.dumps(grounded(case.body, real, random)) if plain else ""
            query = urlencode(case.query or {}, doseq=True, errors="replace")
            paths = [case.formatted_path, *{f"{case.path}preview/"} & previews]
            for path, client in product(paths, clients):
                with transaction.atomic():
                    try:
                        answer = client.generic(
                            case.method, f"{path}?{query}", body, "application/json"
                        )
                        statuses.add(answer.status_code)
                    except Exception as fault:
                        faults[f"{case.method} {path}"] = f"{fault!r} from {query} {body}"
                    transaction.set_rollback(True)

    assert not faults, json.dumps(faults, indent=1)
    assert {200, 201, 400, 401, 403, 404, 409} <= statuses
    assert max(statuses) < 500
