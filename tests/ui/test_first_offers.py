"""What the window offers first is what an FM most likely wants, and the rest is one step away."""

from dataclasses import replace

from rules_core.bids.forms.taps import tap_offers
from rules_core.model.cards import OVERCLOCKED, Condition
from rules_core.model.commands import AddCondition, DealDamage, End
from rules_core.players.known import CachedKnown
from rules_core.players.sight import EVERYONE
from rules_core.prepare.commands import CopyCard, Edit


def kinds(fm):
    return [chip.accessibleName() for chip in fm.page.kinds.chips if chip.isVisible()]


def logged(fm):
    return [line.text for line in fm.window.timeline.log.log.lines]


def test_a_heal_offers_only_gear_that_changes_its_price(fm):
    fm.drag(fm.handle("Ines"), fm.token("Tobiah"))
    assert not fm.all_named("Using Trauma kit")
    fm.desk.table.do(AddCondition((fm.card("Trauma kit").id,), Condition(OVERCLOCKED, known=True)))
    fm.click("Using Trauma kit")
    assert "Bid 90: costs 90" in fm.words(fm.page)


def test_healing_a_foe_is_one_step_further(fm):
    fm.drag(fm.handle("Kessa"), fm.token("Scavenger 1"))
    assert kinds(fm) == ["Attack", "Oppose", "General", "Help…"]
    fm.click("Help…")
    fm.choose("Heal")
    assert "Kessa heals Scavenger 1" in fm.words(fm.page) and "Diagnose" in kinds(fm)
    assert not fm.all_named("Using *")


def test_a_phone_offers_help_to_a_foe_by_stance_and_not_by_side(fm):
    def offers():
        known = CachedKnown(EVERYONE).of(fm.table.state)
        return tap_offers(known, fm.card("Kessa").id, fm.card("Scavenger 1").id)

    before = offers()
    assert [offer.text for offer in before[1:]] == ["Oppose", "General", "Help…"]
    assert before[-1].command.kind.verb == "Heal"
    fm.table.do(Edit(replace(fm.card("Scavenger 1"), side="allies")))
    assert offers() == before


def test_a_heal_that_would_drain_the_healer_proposes_what_half_pays_for(fm):
    fm.desk.table.do(DealDamage((fm.card("Ines").id,), 100))
    fm.drag(fm.handle("Ines"), fm.token("Tobiah"))
    assert fm.amounts == ["50"] and fm.all_named("All of it: 90")
    fm.click("Medicine")
    assert fm.amounts == ["50"]


def test_the_log_shows_play_until_edits_are_asked_for(fm):
    fm.desk.table.do(DealDamage((fm.card("Ines").id,), 5))
    fm.desk.table.do(CopyCard(fm.card("Trauma kit").id, 1))
    assert fm.window.timeline.latest.line.text.startswith("Ines takes 5")
    fm.unfold()
    assert logged(fm)[0].startswith("Ines takes 5")
    fm.click("Edits")
    assert logged(fm)[0].startswith("The FM adds Ines's Trauma kit 2")


def test_an_interstitial_has_a_name_and_can_be_given_one(fm):
    def bands():
        return [band.text for band in fm.window.timeline.bands.played]

    fm.desk.table.do(End("scene"))
    fm.unfold()
    assert bands()[-3:] == ["After scene 1", "2 Ambush amidships", "After scene 2"]
    fm.fill("Scene title", "Licking wounds")
    assert bands()[-1] == "Licking wounds" and fm.window.header.clock.text().endswith("Licking wounds")
    fm.desk.table.do(End("chapter"))
    assert bands()[-2:] == ["Licking wounds", "Intermission"] and fm.saved().clock.title == ""


def test_a_copys_gear_has_its_plain_name_on_the_card_and_in_the_list(fm):
    fm.desk.table.do(CopyCard(fm.card("Kessa").id, 1))
    pike = fm.card("Breaching pike 2")
    fm.desk.select([pike.place.holder])
    assert "Breaching pike" in fm.words(fm.page) and "pike 2" not in fm.words()
    fm.desk.select([pike.id])
    assert fm.page.name.text() == "Breaching pike"
    fm.click(fm.page.name)
    fm.press("Return")
    assert fm.saved().cards[pike.id].name == "Breaching pike 2"


def add(fm, name, button=None):
    fm.desk.actions.run("card.new_character")
    fm.type(name)
    fm.click(button) if button else fm.press("Return")
    return fm.card(name).side


def test_new_characters_join_the_party_until_the_fm_makes_a_foe(sit_down):
    fm = sit_down()
    sides = [add(fm, "Ada"), add(fm, "Brin"), add(fm, "Ruk", "Add as a foe"), add(fm, "Zed")]
    assert sides == ["party", "party", "foes", "foes"]


def test_a_second_click_where_a_foe_was_added_adds_another_and_not_a_member_of_the_party(sit_down):
    fm, spot = sit_down(), None
    add(fm, "Ada")
    for name in ("Ruk", "Zed"):
        fm.desk.actions.run("card.new_character")
        fm.type(name)
        fm.click(spot := spot or fm.point_of(fm.named("Add as a foe")))
    assert [card.side for card in fm.saved().characters()] == ["party", "foes", "foes"]


def test_a_character_made_once_play_or_planning_has_begun_is_a_foe(sit_down):
    fm = sit_down()
    add(fm, "Ada")
    fm.desk.actions.run("plan.new")
    assert add(fm, "Ruk") == "foes"
    fm = sit_down()
    add(fm, "Ada")
    fm.desk.actions.run("time.start_scene")
    assert add(fm, "Ruk") == "foes"
    fm.table.do(End("scene"))
    assert [add(fm, "Brin", "Add to the party"), add(fm, "Zed")] == ["party", "foes"]


def test_a_heal_that_the_healer_can_bear_is_proposed_whole(fm):
    fm.drag(fm.token("Ines"), fm.floor("Cargo bay"))
    fm.drag(fm.handle("Ines"), fm.token("Tobiah"))
    fm.click("Medicine")
    fm.press("Return")
    assert fm.saved().card_named("Tobiah").free == 300
