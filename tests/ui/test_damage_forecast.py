"""Typed damage, a new maximum and a corrected tier all show their result first, and only Enter commits."""

from PySide6.QtCore import Qt


def forecast(fm):
    return "\n".join(fm.words(each) for each in fm.all_named("What it would do"))


def test_a_usual_amount_fills_the_field_and_the_tier_may_follow_it(fm):
    before = fm.saved()
    fm.click(fm.listed("Oolu"))
    fm.click("40")
    fm.click("Chapter")
    assert fm.saved() == before and forecast(fm) == "Oolu: 300 to 260 free."
    fm.press("Return")
    assert (fm.saved().card_named("Oolu").damage.chapter, forecast(fm)) == (40, "")


def test_typed_damage_says_who_would_fall(fm):
    fm.click(fm.listed("Oolu"))
    fm.click(fm.listed("Tobiah"), Qt.KeyboardModifier.ControlModifier)
    fm.fill("Damage", 250, then=None)
    assert forecast(fm) == "Tobiah: 210 to 0 free. Tobiah is disabled.\nOolu: 300 to 50 free."
    fm.type(".")
    assert forecast(fm) == ""


def test_a_lower_maximum_shows_its_result_on_both_sides_of_the_card_and_escape_drops_it(fm):
    before = fm.saved()
    fm.click(fm.listed("Tobiah"))
    for side, field in (("Play", "Maximum Discipline"), ("Edit", "Discipline, Ties included")):
        fm.click(side)
        fm.fill(field, 30, then=None)
        assert forecast(fm) == "Tobiah: 210 to 0 free. Tobiah is disabled."
        fm.press("Escape")
        assert forecast(fm) == "" and fm.saved() == before


def test_a_correction_in_the_party_table_shows_its_result_or_its_refusal(fm):
    fm.press("Ctrl+T")
    fm.fill("Oolu's chapter damage", 300, then=None)
    assert forecast(fm) == "Oolu: 300 to 0 free. Oolu is devastated."
    fm.type(0)
    assert "cannot have more than 300" in forecast(fm)
    fm.fill("Oolu's chapter damage", 45)
    assert (fm.saved().card_named("Oolu").free, forecast(fm)) == (255, "")
