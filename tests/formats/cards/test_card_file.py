import json
from dataclasses import replace

import pytest

from covenant_desktop.formats.cards.arrivals import ExchangeError
from covenant_desktop.formats.cards.card_file import cards_to_export, read_cards, write_cards
from rules_core.model.cards import Place
from rules_core.prepare.commands import Edit
from tests.support.portraits import in_base64, png
from tests.support.tables import campaign_from

ADA = {
    "name": "Adá",
    "discipline": 300,
    "area": "Hold",
    "side": "",
    "tech_level": 0,
    "sapient": False,
    "player": "Sam",
    "ties": [{"name": "Crew", "discipline": 50}],
    "traits": [{"name": "Medicine", "rating": 2, "cooldown": "burned"}],
    "abilities": [{"name": "Roar", "uses": [{"name": "Scare", "way": "tap", "text": "Loud"}]}],
    "damage": {"scene": 100, "long_term": 50},
    "conditions": [{"name": "Venom", "difficulty": 20, "remove_difficulty": 0, "drain": {"amount": 5}}],
    "fm_notes": "A spy",
    "picture": in_base64(png()),
}
TABLE = {
    "areas": [{"name": "Hold"}, {"name": "Lair", "hidden": True}],
    "characters": [
        ADA,
        {"name": "Cy", "discipline": 200, "holder": "Adá"},
        {"name": "Sniper", "discipline": 90, "area": "Lair", "side": "foes"},
    ],
    "items": [
        {"name": "Bag", "discipline": 10, "holder": "Adá", "category": "weapon", "form": "gear"},
        {"name": "Kit", "discipline": 20, "holder": "Bag", "familiar_to": ["Adá", "Cy"], "features": ["Clean"]},
    ],
}


@pytest.fixture
def source():
    with campaign_from(TABLE) as campaign:
        yield campaign


def exported(campaign, *names):
    cards = cards_to_export(campaign.state, [campaign.state.card_named(name).id for name in names])
    return json.loads(write_cards(campaign.state, cards, campaign.picture))


def bring(campaign, raw):
    arrivals = read_cards(raw)
    command, remarks = arrivals.entering(campaign.state)
    outcome = campaign.do(command, pictures=arrivals.pictures.values())
    return [outcome.state.cards[card] for card in outcome.created], remarks


def test_a_card_arrives_whole_with_its_gear_and_without_its_passenger(source):
    with campaign_from({}) as other:
        (ada, bag, kit), remarks = bring(other, exported(source, "Adá", "Bag"))
        assert ada == replace(source.state.card_named("Adá"), id=ada.id, place=Place())
        assert other.picture(ada.picture) == source.picture(ada.picture) is not None
    assert (bag.form, bag.place.holder, kit.place.holder, kit.familiar_to) == ("gear", ada.id, bag.id, (ada.id,))
    assert remarks == ["Not in this campaign, so the cards no longer refer to: Hold and Cy."]


def test_importing_again_gives_independent_cards_in_the_places_that_exist(source):
    raw, before = exported(source, "Adá"), source.state
    bring(source, raw)
    (ada, bag, kit), remarks = bring(source, raw)
    assert ([ada.name, bag.name, kit.name], remarks) == (["Adá 3", "Bag 3", "Kit 3"], [])
    assert (ada.place.area, bag.place.holder) == (before.area_named("Hold").id, ada.id)
    assert kit.familiar_to == (ada.id, before.card_named("Cy").id)


def test_damage_over_the_maximum_is_clamped(source):
    source.do(Edit(replace(source.state.card_named("Adá"), discipline=70)))
    assert exported(source, "Adá")["characters"][0]["damage"] == {"scene": 20, "long_term": 50}


def test_a_card_from_a_hidden_area_stays_hidden(source):
    assert exported(source, "Sniper")["characters"][0]["hidden"] is True


def test_the_rest_of_a_script_is_left_out_and_named():
    assert read_cards(TABLE).remarks == ('Only cards are imported, not "areas".',)


@pytest.mark.parametrize(
    ("characters", "cause"),
    [
        ([], "no cards"),
        ([{"name": "Ada"}], r"characters\[0\].discipline"),
        ([ADA | {"colour": "red"}], "colour: unknown key"),
        ([ADA, ADA], "is taken"),
        ([ADA | {"notes": "\ud83d"}], "half of a character"),
        ([ADA] * 5001, "limit of 5,000"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(characters, cause):
    with pytest.raises(ExchangeError, match=cause):
        read_cards({"characters": characters})


def test_a_whole_number_may_have_a_point_as_in_a_script():
    (ada,) = read_cards({"characters": [{"name": "Ada", "discipline": 120.0, "damage": {"scene": 5.0}}]}).cards
    assert repr((ada.discipline, ada.free)) == "(120, 115)"


def test_pictures_that_take_too_long_are_refused(monkeypatch):
    monkeypatch.setattr("covenant_desktop.formats.cards.arrivals.MAX_PICTURE_SECONDS", -1)
    with pytest.raises(ExchangeError, match=r"seconds to read. Split the file before Adá"):
        read_cards(TABLE).with_pictures(lambda card, picture: picture)
