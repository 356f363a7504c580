"""Using a country's pages as a person does: reading words, filling forms and pressing buttons."""

import re
from html import unescape

from django.urls import reverse
from django.utils.html import strip_tags

COAST = """
map: |
  h h f f m h h
  h h f f m h h
  ~ ~ ~ ~ ~ ~ ~
countries:
  Avalon: {land: [A1, A2, B1], gained: [B2], coffers: 200000}
  Borea: {land: [G1, G2, F1, F2], coffers: 81234}
hexes: {A2: {structure: castle}, B1: {structure: tower}}
ships: {A3: Avalon caravel}
people: {Robin: Avalon scout 5, Wren: Avalon ranger 1}
contents: {C1: {monsters: Three trolls, mine: 3000}}
club_coinage: 50000
"""


def words(response):
    return " ".join(unescape(strip_tags(response.text.replace("<", " <"))).split())


class Pages:
    """One account's way round one country's pages."""

    def __init__(self, client, country):
        self.client, self.country = client, country

    def url(self, route="country"):
        return route if route.startswith("/") else reverse(f"realm:{route}", args=[self.country])

    def get(self, route="country", **query):
        return self.client.get(self.url(route), query)

    def read(self, route="country", **query):
        response = self.get(route, **query)
        assert response.status_code == 200
        return words(response)

    def quote(self, route, **fields):
        return self.client.get(self.url(route), fields, headers={"HX-Request": "true"})

    def file(self, route, **fields):
        return words(self.client.post(self.url(route), fields, follow=True))

    def button(self, label, on="country"):
        """The address and fields of the first form whose button begins with these words."""
        for action, form in re.findall(r'action="(.*?)"(.*?)</form>', self.get(on).text, re.S):
            if unescape(strip_tags(form[form.find("<button") :])).startswith(label):
                fields = re.findall(r'name="(\w+)" value="(.*?)"', form)
                return action, {name: unescape(value) for name, value in fields}
        raise AssertionError(f"no button “{label}”")

    def press(self, label, on="country"):
        action, fields = self.button(label, on)
        return self.file(action, **fields)
