from club.models import Notice
from tests.factories import UserFactory

API = "/api/v1/realm/club-rulings/"


def test_the_api_publishes_edits_and_withdraws(club, api, marshall):
    officer, member = api(marshall), api(UserFactory())
    assert member.post(API, {"title": "Mine", "text": "I win."}).status_code == 403
    path = f"{API}{officer.post(API, {'title': 'Shields', 'text': 'None.'}).json()['id']}/"
    assert officer.patch(path, {"text": "Small ones."}).json()["title"] == "Shields"
    assert officer.delete(path).status_code == 204
    shown = member.get(path).json()
    assert shown["text"] == "Small ones." and shown["withdrawn_at"]
    assert Notice.objects.filter(topic="ruling").count() == 3
    link = {"link": "https://example.org/rules"}
    assert officer.patch("/api/v1/realm/rulebook/", link).json() == link | {"pdf_url": ""}
