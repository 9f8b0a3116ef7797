"""Random games that differ only in secrets give players the same view, pictures, log and pages, at every step."""

import json
from dataclasses import asdict
from itertools import islice

import pytest

from covenant_desktop.fonts import load_fonts
from covenant_desktop.formats.summary import draft_summary
from covenant_desktop.printing.output import save_pdf
from covenant_desktop.printing.pages import PAPERS
from covenant_desktop.printing.players_prints import Order, players_prints
from rules_core.players.sight import Viewer
from rules_core.players.view import handouts_for
from tests.support.pdfs import text_of
from tests.support.twins import SECRET, twins


def handed_over(game):
    view = game.audience.view()
    pieces = [game.audience.picture(area.picture.key) for area in view.map.areas if area.picture] if view.map else []
    return json.dumps(asdict(view), indent=0).splitlines(), game.audience.log(), pieces


@pytest.mark.parametrize("seed", range(12))
def test_the_view_its_pictures_and_the_log_are_equal(seed):
    for one, other in twins(seed, 40):
        view, log, pieces = handed_over(one)
        assert (view, log, pieces) == handed_over(other)
        assert SECRET not in "".join(view + log)
    assert one.amended and other.amended


@pytest.mark.parametrize("seed", range(3))
def test_an_ambush_looks_the_same_whoever_lies_in_wait(seed):
    for step, games in enumerate(twins(seed, 3)):
        if step == 5:
            for game in games:
                game.start_an_ambush()
            view, log, _ = ours = handed_over(games[0])
            assert ours == handed_over(games[1])
            assert "Beach" in "".join(view) and SECRET not in "".join(view + log)


def journals(game):
    """Gives each seat's handouts by name, and the summary that the FM would be offered."""
    state = game.state
    seats = [card for card in state.characters() if SECRET not in card.name and card.id != game.confidant]
    summary = draft_summary(game.campaign, state.clock.chapter)
    handouts = {card.name: handouts_for(state, Viewer(plays=frozenset({card.id}))) for card in seats}
    return handouts, summary.text if summary else ""


def test_each_seats_handouts_and_the_drafted_summary_are_equal():
    given = confided = 0
    for seed in range(20, 26):
        for one, other in twins(seed, 40):
            ours = journals(one)
            assert ours == journals(other)
            assert SECRET not in str(ours)
            given += any(ours[0].values())
            confided += SECRET in str(handouts_for(one.state, Viewer(plays=frozenset({one.confidant}))))
    assert given > 20 and confided > 20


def test_the_pictures_that_are_compared_differ_for_the_fm():
    for games in islice(twins(0, 9), 3):
        assert len({game.state.maps[min(game.state.maps)].picture for game in games}) == 2
        assert len(handed_over(games[0])[2]) > 1
        assert any(link.unexplored for link in games[0].audience.view().map.links)


@pytest.mark.parametrize("seed", range(2))
def test_the_printed_text_is_equal(qapp, tmp_path, seed):
    def printed(game):
        printout = players_prints(game.audience.view(), game.audience.picture, Order(), PAPERS["a4"])
        save_pdf(printout, tmp_path / "party.pdf")
        return text_of(tmp_path / "party.pdf")

    load_fonts()
    for one, other in twins(seed, 8):
        assert printed(one) == printed(other) != ""
