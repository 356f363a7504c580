"""The preview of a correction."""

from dataclasses import replace

from club.viewer import Viewer
from realm import history, rights, store
from realm.rules.corrections import Correct
from realm.rules.difference import Difference
from realm.selectors import sight


def preview(
    correction: Correct, viewer: Viewer, progress: history.Progress | None = None
) -> Difference:
    """A replay needs every secret, so here it is the difference that has them taken out."""
    realm = store.load()
    rights.require(viewer, correction, realm)
    whole = correction.rewrite(
        realm, history.leading_to(correction.entry, realm, progress)
    ).difference
    return replace(
        whole,
        balances=[line for line in whole.balances if viewer.sees(line.country)],
        seasons=[line for line in whole.seasons if viewer.sees(line.country)],
        declarations=[d for d in whole.declarations if d.country is None or viewer.sees(d.country)],
        battles=[fight for fight in whole.battles if sight.runs_battle(viewer, fight.battle)],
        written_off=whole.written_off if viewer.is_impartial else 0,
    )
