"""Every route of the site, and real addresses for each."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import product

from django.contrib import admin
from django.urls import URLResolver, get_resolver

from club.members.selectors import signing_path
from club.models import JournalEntry
from club.services.arrivals import gate_path
from club.services.credentials import tokens_of
from harchaon.moving_in import layout
from magic.models import Spell
from realm.casebook.runner import CASES_DIR, read
from realm.models import BattleRecord, LedgerEntry
from realm.rules.state import TABLES
from tabletop.models import Purchase
from tabletop.rules.play.index import ACTIONS, LOOKUPS, STARTS

ARGUMENT = re.compile(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>")
ADMIN_PAGE = re.compile(r"admin:(\w+_\w+)_(changelist|add|change|delete|history)")


@dataclass(frozen=True)
class Route:
    name: str
    template: str
    """Such as /realm/wars/{war_id}/."""

    @property
    def arguments(self):
        return re.findall(r"\{(\w+)\}", self.template)

    @property
    def is_api(self):
        return self.template.startswith("/api/v1/")

    @property
    def command(self):
        """The kind of command that it gives or previews, if it is one of the API's."""
        found = re.search(r"/commands/(\w+)/", self.template)
        return found and found[1]

    @property
    def is_admin(self):
        return self.name.startswith("admin:")


@cache
def routes():
    def walk(patterns, namespace, prefix):
        for entry in patterns:
            path = prefix + ARGUMENT.sub(lambda m: f"{{{m[1] or m[2]}}}", str(entry.pattern))
            if isinstance(entry, URLResolver):
                inner = f"{entry.namespace}:" if entry.namespace else ""
                yield from walk(entry.url_patterns, namespace + inner, path)
            elif entry.name or namespace != "admin:":  # The admin's unnamed routes only redirect.
                yield Route(f"{namespace}{entry.name}", re.sub(r"[\^$\\]", "", path))

    return list(walk(get_resolver().url_patterns, "", "/"))


class Addresses:
    """The records that exist now. The first for each argument is the player's own, or Cymru's."""

    def __init__(self, world):
        realm, player, cymru = world.scene.realm, world.character.player, world.id("Cymru")
        leader = world.scene.people["Cymru Ranger"]
        countries = [cymru, world.id("Avalon")]
        characters = [world.character.pk, leader.pk]
        filings = JournalEntry.objects.filter(country=cymru).order_by("-pk")
        certificates = LedgerEntry.objects.exclude(certificate="").order_by("pk")

        def keys(table):
            records = getattr(realm, table)
            return sorted(records, key=lambda key: getattr(records[key], "country", 0) != cymru)[:2]

        # By an argument's name, the word before it in the path, or both.
        self.values = {name.replace("_", "-"): keys(name) or ["none"] for name in TABLES.values()}
        self.values |= {
            "countries": countries,
            "country_id": countries,
            "arms": countries,
            "players": [player.pk, leader.player_id],
            **dict.fromkeys(("characters", "casters", "credits"), characters),
            "card": [player.card],
            "member-records": [player.pk, leader.player_id],
            "waiver code": [signing_path(player, world.waiver).split("/")[-2]],
            "signatures": [world.signature.pk],
            "roster": ("csv", "xlsx"),
            "events": [world.event.pk],
            "code": [gate_path(world.event).split("/")[-2]],
            "arrival": [world.arrival.pk],
            "requests": [world.join_request.pk],
            "join-requests": [world.join_request.pk],
            "roles": [world.users["liaison"].pk],
            "links": [world.invitation.link.pk],
            "link": [world.invitation.path.split("/")[-2]],
            "join": [world.join_link.token],
            "honours": [world.honour.pk],
            "country-profiles": countries,
            "pictures": [world.picture.uid],
            "token_key": [tokens_of(player.user).get().token_key],
            "feed": [world.feeds[role] for role in ("player", "rival", "playing_deputy")],
            "classes": [world.character.character_class_id],
            "day": [realm.clock.next_season],
            "turn": [1, 2],
            "desk": [2],
            "history": [1],
            "at": ["C2", "C1", "B2"],
            "contents": ["C1", "C2", "B2"],
            "hexes at": ["D2", "E1", "C1", "J2"],
            "battles": ["L2", "C2"],
            "battle-records": [record.pk for record in BattleRecord.objects.all()] or ["none"],
            "certificates": list(dict.fromkeys(c.certificate for c in certificates)),
            "strike": [entry.uid for entry in filings.filter(kind="realm.send_money")] or ["none"],
            "file": ["withdraw_work"],
            "what": ["coffers", "seats", "absences", "work"],
            "plans": [world.plan.pk],
            "at turn": [3],
            "add step": ["build", "search"],
            "edit edit": ["accept"],
            "terrain": ["hills"],
            "chart": ["monsters"],
            "rows": keys("chart_rows")[:1] or ["none"],
            "charts": keys("chart_rows")[:1] or ["none"],
            "catalogue": ["tower"],
            "new kind": ["structure"],
            "poster": ["svg", "pdf"],
            **dict.fromkeys(("kind", "holdings"), ("csv", "xlsx")),
            "accounts": [world.users["liaison"].pk],
            "backups": [world.backup.stem],
            "export": ["realm-map.csv", "realm-map.json"],
            "spells": [Spell.objects.order_by("pk")[0].pk],
            "sheets": [world.sheet.uid],
            "method": [STARTS[0].key],
            "do": [next(iter(ACTIONS))],
            "who": [1],
            "examples": [read(CASES_DIR / "money.yaml")[0]["case"]],
            "of ruling": ["M5"],
            "guides": ["glossary", "war", "referee"],
            "officers": ["settings"],
            "drawings": ["country", "march"],
            "club-rulings": [world.club_ruling.pk],
            "templates": [f"{layout.KINDS[0].slug}.csv"],
            "stand-in": ["H2"],
            "look-ups": list(LOOKUPS)[:1],
            "lines": [Purchase.objects.order_by("pk")[0].uid],
            "app_label": ["realm", "club"],
            **dict.fromkeys(("download", "restore"), (world.backup.stem,)),
            **dict.fromkeys(("content_type_id", "object_id"), (1,)),
        }
        self.rows = {
            f"{model._meta.app_label}_{model._meta.model_name}": [
                admin.utils.quote(pk) for pk in model.objects.values_list("pk", flat=True)
            ]
            for model in admin.site._registry
        }

    def choices(self, route, argument):
        if route.template.endswith("/{at}/call/") and argument == "at":
            return ["C2", "L2"]
        if (route.name, argument) == ("realm:change_result", "at"):
            return ["C1"]
        if page := ADMIN_PAGE.fullmatch(route.name):
            rows = self.rows[page[1]] or ["0"]
            return list(dict.fromkeys((rows[-1], rows[0])))
        word = re.search(rf"([\w-]*)\W?\{{{argument}\}}", route.template)[1]
        keys = (f"{word} {argument}", word, argument)
        return next((self.values[key] for key in keys if key in self.values), ["none"])

    def of(self, route, **fixed):
        names = route.arguments
        choices = ([fixed[name]] if name in fixed else self.choices(route, name) for name in names)
        return [
            route.template.format_map(dict(zip(names, chosen, strict=True)))
            for chosen in product(*choices)
        ]
