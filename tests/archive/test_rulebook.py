from django.core.management import call_command

from club.viewer import SYSTEM
from realm.models import ClubRuling, Rulebook
from realm.services import club_rules


def test_the_clubs_rulebook_and_rulings_come_back_from_an_archive(archive, wipe):
    pdf = b"%PDF-" + bytes(range(256))
    club_rules.change_rulebook(SYSTEM, pdf=pdf)
    club_rules.publish(SYSTEM, title="Rain", text="Fight indoors.")
    call_command("export_realm", archive)
    wipe()
    call_command("restore_realm", archive)
    assert bytes(Rulebook.objects.get().pdf) == pdf
    assert ClubRuling.objects.get().text == "Fight indoors."
