"""Sizes, weapons and armour in a spreadsheet."""

import pytest

from covenant_desktop.formats.cards.arrivals import ExchangeError
from rules_core.decide import decide
from rules_core.model.cards import Armour, Weapon
from rules_core.model.state import State
from tests.support.sheets import read_npcs


def gear(column, cell):
    arrivals = read_npcs(f'Name,Discipline,{column}\nRex,80,"{cell}"'.encode())
    return [(item.name, item.weapon or item.armour) for item in arrivals.cards[1:]], arrivals.remarks


@pytest.mark.parametrize(
    ("column", "cell", "items"),
    [
        ("Weapon", "heavy weapon", [("Heavy weapon", Weapon(50, "chapter", 3))]),
        ("Weapon", "Two handed", [("Two-handed weapon", Weapon(40, "chapter", 2))]),
        ("Weapon", "Rifle (40, chapter, range 2, Thermal)", [("Rifle", Weapon(40, "chapter", 2, "thermal"))]),
        ("Weapon", "Rifle: 40 damage range 2 lethal", [("Rifle", Weapon(40, "chapter", 2))]),
        ("Weapon", "Baton (one-handed, stun, close)", [("Baton", Weapon(30))]),
        ("Weapon", "Rifle, heavy", [("Rifle", Weapon(50, "chapter", 3))]),
        ("Weapon", "Glock 17 (30, long-term, blast)", [("Glock 17", Weapon(30, "long_term", blast=True))]),
        ("Weapon", "35", [("Weapon", Weapon(35))]),
        (
            "Weapons",
            "Axe, 30, lethal; Knife, 30, lethal",
            [("Axe", Weapon(30, "chapter")), ("Knife", Weapon(30, "chapter"))],
        ),
        ("Weapon", "none", []),
        ("Armor", "Medium armor", [("Medium armour", Armour(30))]),
        (
            "Armour",
            "Vest (30, kinetic/cold), Shield",
            [("Vest", Armour(30, ("kinetic", "cold"))), ("Shield", Armour(cover=1))],
        ),
        ("Armour", "Buckler (cover 2)", [("Buckler", Armour(cover=2))]),
    ],
)
def test_gear_as_people_write_it(column, cell, items):
    assert gear(column, cell) == (items, ())


@pytest.mark.parametrize(
    ("cell", "item", "remark"),
    [
        ("Heavy pistol", ("Heavy pistol", None), "no numbers"),
        ("Sword (1d8)", ("Sword", None), "no numbers"),
        ("Rifle (40/2)", ("Rifle", None), "no numbers"),
        ("Rifle 40", ("Rifle", Weapon(40)), "taken for damage"),
    ],
)
def test_what_is_unclear_is_imported_and_named(cell, item, remark):
    items, (said,) = gear("Weapon", cell)
    assert (items, remark in said, said.endswith(f": {item[0]}.")) == ([item], True, True)


def test_a_number_out_of_range_names_its_row_and_item():
    with pytest.raises(ExchangeError, match=r"Row 2: The cover of the armour of Wall must be .* 0 to 3"):
        gear("Armour", "Wall (cover 4)")
    with pytest.raises(ExchangeError, match=r"Row 2: Rex's size is .31.*from 1 to 30"):
        gear("Size", "31")


def test_each_foe_holds_its_own_gear_and_has_a_size():
    sheet = """Name,Discipline,Species,Size,Weapon,Armour
Rex,80,Valka,6,"Rifle (40, Loud, discipline 25)",light
Tikk,80,Aco,,Rifle (30),
Blob,80,Ooze,Large,,"""
    arrivals = read_npcs(sheet.encode())
    state = decide(State(), arrivals.entering(State())[0]).state
    held = {npc.name: (npc.size, [item.name for item in state.gear_of(npc.id)]) for npc in state.characters()}
    assert held == {"Rex": (6, ["Rifle", "Light armour"]), "Tikk": (3, ["Rifle 2"]), "Blob": (None, [])}
    rifle = state.card_named("Rifle")
    assert (rifle.form, rifle.discipline, rifle.features) == ("weapon", 25, ("Loud",))
    assert arrivals.remarks == ('Sizes that are not a number of steps, and are left out: "Large".',)
