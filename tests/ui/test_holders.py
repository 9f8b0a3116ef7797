"""Cards within cards, on both screens and on paper."""

import shutil

from covenant_desktop.cli.print_sheets import run_print
from tests.support.pdfs import text_of
from tests.support.tables import FIXTURES, nest_in_format_1


def test_a_passenger_in_a_pod_in_a_truck_shows_on_both_maps(sit_down):
    vehicle = {"discipline": 50, "form": "vehicle"}
    fm = sit_down(
        {
            "areas": [{"name": "Road"}],
            "characters": [{"name": "Ada", "discipline": 100, "holder": "Pod"}],
            "items": [{"name": "Truck", "area": "Road", **vehicle}, {"name": "Pod", "holder": "Truck", **vehicle}],
        }
    )
    fm.press("F2")
    for shown in (fm.window.map, fm.window.players.screen.map):
        assert {token.look.name for token in shown.scene.tokens.values()} == {"Truck", "Pod", "Ada"}


def test_a_campaign_saved_with_holders_a_thousand_deep_opens_in_both_windows_and_prints(sit_down, tmp_path):
    path = shutil.copyfile(FIXTURES / "format-1-mid-round.covenant", tmp_path / "deep.covenant")
    nest_in_format_1(path, 100, 1100)
    assert run_print(path, tmp_path / "deep.pdf", "a4", [], True) == 0
    assert "C1100" in text_of(tmp_path / "deep.pdf")
    fm = sit_down(path=path)
    fm.press("F2")
    assert not fm.window.players.screen.grab().isNull()
    fm.activate(fm.window)
    fm.click(fm.listed("C100"))
    fm.type(4)
    fm.press("Return")
    assert fm.saved().card_named("C100").free == 5
