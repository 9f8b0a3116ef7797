"""The main job: drag from a medic to a patient, confirm, and find it in the file."""

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtWidgets import QApplication

from covenant_desktop.ui.bid_panel.bid_panel import BidPanel
from rules_core.model.cards import Place
from rules_core.model.commands import DealDamage, Move
from rules_core.prepare.commands import Delete
from tests.support.fm import settle, turn_of
from tests.support.tables import worked_table

SHIFT, CTRL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


def test_a_heal_takes_four_gestures_and_is_there_after_reopening(fm, sit_down):
    fm.drag(fm.handle("Ines"), fm.token("Tobiah"))
    assert fm.saved().card_named("Ines").free == 300, "a drop spends nothing"
    assert (fm.page.bid.stunts, fm.amounts[0]) == (("mobile",), "90")
    fm.type(60)
    assert "Bid 60, doubled: costs 120" in fm.words()
    fm.click(fm.named("Medicine", fm.page))
    assert all(text in fm.words() for text in ("Bid 60: costs 60", "300 to 240", "210 to 270"))
    fm.press("Return")
    assert fm.gestures == 4

    path = fm.table.campaign.path
    fm.close()
    fm.table.campaign.close()
    again = sit_down(path=path)
    assert (again.card("Ines").free, again.card("Tobiah").free) == (240, 270)
    assert again.card("Ines").trait("Medicine").cooldown == "tapped"
    assert any("+1 Medicine, -1 Mobile" in line.text for line in again.window.timeline.log.log.lines)
    again.click("Undo: Ines heals Tobiah")
    assert again.saved().card_named("Tobiah").free == 210
    again.press("Ctrl+Shift+Z")
    assert again.saved().card_named("Tobiah").free == 270


@pytest.mark.parametrize(
    ("target", "label", "tone"),
    [
        ("Kessa", "Heal Kessa", "accent"),
        ("Tobiah", "Heal Tobiah · next area, needs Mobile", "warn"),
        ("Oolu", "Oolu is out of reach: more than one move away", "danger"),
        ("Core regulator", "Core regulator is out of reach: the door is locked", "danger"),
        ("Scavenger 1", "Scavenger 1 is out of range: this is a close attack", "danger"),
    ],
)
def test_reach_is_lit_and_the_pointer_says_what_a_drop_would_do(fm, target, label, tone):
    fm.start_drag(fm.handle("Ines"), fm.token(target))
    lit = {fm.table.state.areas[area].name: [c.text for c in why] for area, why in fm.window.map.spotlight.lit.items()}
    assert lit == {
        "Spine": ["in reach"],
        "Cargo bay": ["Mobile"],
        "Med bay": ["Mobile"],
        "Bridge": ["Mobile"],
        "Gallery": ["FM's leave"],
    }
    assert fm.window.drags.outcome[:2] == (label, tone)
    fm.let_go(fm.token(target))
    assert fm.window.map.spotlight.lit and fm.window.map.highlights.arrows, "they stay while the bid is open"
    fm.press("Escape")
    assert fm.window.map.spotlight.lit is None


def lose_focus(fm):
    QApplication.sendEvent(fm.window, QEvent(QEvent.Type.WindowDeactivate))


@pytest.mark.parametrize("grip", ["handle", "token", "listed"])
@pytest.mark.parametrize("interruption", ["Escape", "Delete", "Ctrl+Z", lose_focus])
def test_an_interrupted_drag_leaves_no_ghost_and_spends_nothing(fm, grip, interruption):
    fm.click(fm.token("Ines"))
    fm.move_to(fm.square(0, 0))
    head, before = fm.table.campaign.head, fm.window.map.grab().toImage()
    fm.start_drag(getattr(fm, grip)("Ines"), fm.token("Mule"))
    assert fm.window.drags.active
    interruption(fm) if callable(interruption) else fm.press(interruption)
    fm.let_go(fm.token("Mule"))
    fm.move_to(fm.square(0, 0))
    assert not fm.window.drags.active
    assert (fm.table.campaign.head, fm.desk.selection) == (head, (fm.card("Ines").id,))
    assert not isinstance(fm.page, BidPanel)
    assert fm.window.map.grab().toImage() == before


def test_letting_go_over_nothing_cancels(fm):
    head = fm.table.campaign.head
    fm.drag(fm.handle("Ines"), fm.square(2, 3))
    fm.drag(fm.token("Ines"), fm.square(2, 3))
    assert fm.table.campaign.head == head and not isinstance(fm.page, BidPanel)


@pytest.mark.parametrize("typed", ["-5", "2.5", "1,000", "10+", "5-10", "3 5", "12345678", "0", ""])
def test_a_bad_amount_is_stopped_in_the_field(fm, typed):
    fm.drag(fm.handle("Ines"), fm.token("Tobiah"))
    fm.press("Backspace")
    fm.type(typed)
    fm.press("Return")
    assert "Type a whole number, 1 or more." in fm.words()
    assert fm.saved().card_named("Ines").free == 300
    fm.fill("Bid", 7)
    assert fm.saved().card_named("Tobiah").free == 217


def test_a_second_target_proposes_triage(fm):
    fm.drag(fm.handle("Ines"), fm.token("Tobiah"))
    fm.drag(fm.handle("Ines"), fm.token("Kessa"))
    assert sorted(fm.page.bid.stunts) == ["mobile", "triage"]
    fm.type(20)
    fm.press("Return")
    assert [fm.saved().card_named(name).free for name in ("Ines", "Tobiah", "Kessa")] == [260, 230, 260]


def test_only_chapter_damage_proposes_surgery(sit_down):
    fm = sit_down(worked_table(steps=[{"do": "damage", "targets": ["Scout"], "amount": 12, "tier": "chapter"}]))
    fm.drag(fm.listed("Medic"), fm.listed("Scout"))
    fm.press("Return")
    assert (fm.saved().card_named("Scout").free, fm.saved().card_named("Medic").free) == (300, 276)


def test_a_window_takes_the_fms_leave_and_the_log_says_so(fm):
    fm.drag(fm.token("Tobiah"), fm.floor("Gallery"))
    fm.drag(fm.handle("Ines"), fm.token("Tobiah"))
    fm.press("Return")
    assert fm.card("Tobiah").free == 210
    fm.click("Give leave")
    fm.press("Return")
    assert fm.saved().card_named("Tobiah").free == 300
    assert "The FM waives" in fm.last_lines()[-1]


def test_the_fm_sets_the_cost_unticks_a_line_and_adds_one(fm):
    fm.drag(fm.handle("Ines"), fm.token("Kessa"))
    fm.type(10)
    assert "0 ADVANTAGES, 2 DISADVANTAGES" in fm.words()
    fm.click("Kessa has Bleeding")
    fm.click("Add an advantage or a disadvantage")
    fm.type("Steady light")
    fm.click("+ Helps")
    assert "Bid 10: costs 10" in fm.words()
    fm.click("FM ruling: cost or outcome…")
    fm.type(3)
    fm.press("Return")
    assert fm.saved().card_named("Ines").free == 297
    assert "by the FM's ruling, not 10" in fm.last_lines()[1] and "+1 Steady light" in fm.last_lines()[1]


def test_an_open_bid_follows_the_table(fm):
    fm.drag(fm.handle("Ines"), fm.token("Tobiah"))
    fm.type(90)
    fm.table.do(DealDamage((fm.card("Ines").id,), 200))
    settle()
    fm.press("Return")
    assert "This costs 180, and Ines has 100 free." in fm.words()
    fm.table.undo()
    fm.table.do(Move(((fm.card("Tobiah").id, Place(fm.area("Gantry").id)),)))
    settle()
    fm.press("Return")
    assert "Tobiah is out of reach" in fm.words() and fm.saved().card_named("Tobiah").free == 210
    fm.table.do(Delete((fm.card("Tobiah").id,)))
    settle()
    assert not isinstance(fm.page, BidPanel) and "dropped" in fm.window.map_pane.toast.text.text()


def test_dropping_on_a_holder_offers_its_gear_and_a_jury_rig_shows(fm):
    fm.table.do(DealDamage((fm.card("Arc welder").id,), 25))
    fm.drag(fm.listed("Ines", "handle"), fm.token("Tobiah"))
    fm.click(fm.named("Arc welder", fm.page))
    fm.click("Jury Rig")
    assert fm.amounts[0] == "1"
    fm.press("Return")
    welder = fm.saved().card_named("Arc welder")
    assert (welder.free, welder.jury_rigged) == (60, True)


def test_a_double_click_on_a_button_acts_once(fm):
    fm.double_click("Next turn")
    assert turn_of(fm.table.state) == 2


def test_tokens_move_between_areas_and_onto_a_vehicle(fm):
    fm.drag(fm.token("Kessa"), fm.token("Mule"))
    fm.drag(fm.token("Mule"), fm.floor("Med bay"))
    state = fm.saved()
    assert state.area_of(fm.card("Kessa").id) == fm.area("Med bay").id
    fm.start_drag(fm.token("Mule"), fm.token("Kessa") + QPoint(2, 0))
    assert "nothing can hold itself" in fm.window.drags.outcome.label
    fm.let_go(fm.token("Kessa"))
    fm.drag(fm.token("Kessa"), fm.floor("Bridge"))
    fm.drag(fm.listed("Trauma kit"), fm.token("Oolu"))
    fm.drag(fm.listed("Oolu"), fm.floor("Spine"))
    state = fm.saved()
    assert [state.whereabouts(fm.card(n).id) for n in ("Kessa", "Trauma kit", "Oolu")] == ["Bridge", "Oolu", "Spine"]


def test_damage_takes_three_gestures_for_a_card_or_a_group(fm):
    fm.click(fm.token("Oolu"))
    fm.type(35)
    fm.press("Return")
    fm.drag(fm.square(22.5, 8.5), fm.square(38, 0.5), SHIFT)
    fm.type(30)
    fm.press("Return")
    assert fm.gestures == 6
    assert [fm.saved().card_named(name).free for name in ("Oolu", "Scavenger 1", "Scavenger 2")] == [265, 10, 70]
    fm.click(fm.token("Ines"), CTRL)
    fm.drag(fm.token("Ines"), fm.floor("Med bay"))
    assert sum(card.place.area == fm.area("Med bay").id for card in fm.saved().cards.values()) == 3


def test_keys_typed_in_a_field_affect_only_the_text(fm):
    fm.click(fm.token("Ines"))
    head = fm.table.campaign.head
    fm.click("Search cards")
    fm.type("nh b")
    fm.press("Home")
    fm.press("Delete")
    fm.press("Ctrl+Z")
    assert (fm.table.campaign.head, fm.window.cards.search.text()) == (head, "nh b")


@pytest.mark.parametrize("typed", ["-20", ".5"])
def test_a_bad_amount_typed_at_a_card_deals_nothing(fm, typed):
    fm.click(fm.token("Ines"))
    fm.type(typed)
    fm.press("Return")
    assert fm.saved().card_named("Ines").free == 300


def test_the_proposal_follows_the_patient(fm):
    fm.drag(fm.handle("Ines"), fm.token("Tobiah"))
    fm.drag(fm.token("Tobiah"), fm.floor("Spine"))
    fm.table.do(DealDamage((fm.card("Tobiah").id,), 30))
    assert "Bid 120: costs 120" in fm.words()


def test_a_waiver_covers_only_what_the_fm_saw(fm):
    fm.drag(fm.token("Kessa"), fm.floor("Reactor"))
    fm.drag(fm.handle("Ines"), fm.token("Oolu"))
    fm.click("Waive this rule")
    assert fm.page.go.isEnabled()
    fm.drag(fm.handle("Ines"), fm.token("Kessa"))
    assert not fm.page.go.isEnabled()


def test_changing_the_kind_keeps_what_was_chosen_and_enter_in_a_new_line_does_not_confirm(fm):
    fm.drag(fm.handle("Ines"), fm.token("Tobiah"))
    fm.type(33)
    fm.click(fm.named("Medicine", fm.page))
    fm.click("Diagnose")
    assert (fm.page.bid.kind.key, fm.page.bid.bidder.amount, fm.page.bid.bidder.traits) == (
        "diagnosis",
        33,
        ("Medicine",),
    )
    fm.click("Add an advantage or a disadvantage")
    fm.type("Good light")
    fm.press("Return")
    fm.press("Return")
    assert "Bid 33, halved: costs 17" in fm.words() and fm.card("Ines").free == 300


def test_an_arrow_that_just_misses_a_token_still_aims_at_it(fm):
    fm.drag(fm.handle("Ines"), fm.token("Tobiah") + QPoint(0, 30))
    assert (fm.page.bid.kind.key, fm.page.bid.targets) == ("medicine", (fm.card("Tobiah").id,))


@pytest.mark.parametrize(("link", "why"), [({"hidden": True}, "is hidden"), ({"kind": "locked"}, "is locked")])
def test_a_shot_into_the_next_area_says_what_is_in_the_way(sit_down, link, why):
    rifle = {"name": "Rifle", "discipline": 50, "holder": "Ada", "weapon": {"damage": 20, "range": 4}}
    fm = sit_down(
        {
            "areas": [{"name": "Hall"}, {"name": "Vault"}],
            "links": [{"a": "Hall", "b": "Vault", **link}],
            "characters": [
                {"name": "Ada", "discipline": 90, "area": "Hall"},
                {"name": "Ruk", "discipline": 90, "side": "foes", "area": "Vault"},
            ],
            "items": [rifle],
            "steps": [{"do": "start_scene"}],
        }
    )
    fm.start_drag(fm.handle("Ada"), fm.token("Ruk"))
    assert fm.window.drags.outcome.label.endswith(why)
    fm.press("Escape")
    fm.let_go(fm.token("Ruk"))
