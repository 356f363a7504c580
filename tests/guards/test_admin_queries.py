"""An admin list makes the same queries however many rows it has, and lists no people to pick."""

import pytest
from django.contrib import admin
from django.contrib.admin.templatetags.admin_list import results
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from club.models import Character, Office, Player, User

pytestmark = pytest.mark.sqlite  # Slow, and the same on either database.


def test_drawing_the_rows_of_a_list_takes_no_query(world):
    world.play()
    client = world.client(User.objects.get(office=Office.MARSHALL))
    by_the_row, of_people, with_rows = {}, [], set()
    for model in admin.site._registry:
        route = f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist"
        listed = client.get(reverse(route)).context["cl"]
        listed.result_list = list(listed.queryset.all()[:20])  # With nothing yet cached on them.
        with CaptureQueriesContext(connection) as queries:
            if list(results(listed)):
                with_rows.add(model.__name__)
        if queries:
            by_the_row[route] = queries[0]["sql"][-150:]
        filters = (f for f in listed.filter_specs if isinstance(f, admin.RelatedFieldListFilter))
        related = (each.field.related_model for each in filters)
        if {User, Player, Character}.intersection(related):
            of_people.append(route)
    assert (by_the_row, of_people) == ({}, [])
    assert {"Snapshot", "Credit", "JournalEntry", "LedgerEntry", "Holding"} <= with_rows
