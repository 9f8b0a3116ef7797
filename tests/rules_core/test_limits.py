"""What enters a campaign keeps to the limits. What an older campaign already holds is left alone."""

from dataclasses import replace

import pytest

from rules_core.decide import decide
from rules_core.model import limits
from rules_core.model.areas import Area, AreaMap, rectangle
from rules_core.model.cards import Ability, Armour, Card, Condition, Place, Tie, Trait, Use, Weapon
from rules_core.model.commands import Move, StartScene
from rules_core.model.game_time import CastMember, PlannedScene
from rules_core.model.outcome import Outcome
from rules_core.model.state import Settings, State
from rules_core.prepare.commands import Add, CopyCard, Edit, EditSettings

ADA = Card(-1, "character", "Ada", 10)
HALL = Area(-3, -2, "Hall", rectangle(0, 0, 5, 5))
LONG = "x" * (limits.MAX_LINE + 1)
MANY = tuple(map(str, range(limits.MAX_ENTRIES + 1)))


def adding(thing):
    return Add(cards=(thing,)) if isinstance(thing, Card) else Add((AreaMap(-2, "Map"),), (thing,))


def holding(*cards):
    return State(next_id=len(cards) + 1, cards={card.id: card for card in cards})


def nest(first, length):
    """Each is held by the one before."""
    ids = range(first, first + length)
    return [Card(n, "character", f"Doll {n}", 1, place=Place(holder=None if n == first else n - 1)) for n in ids]


@pytest.mark.parametrize(
    ("thing", "message"),
    [
        (replace(ADA, name="\u202e\n"), "A card needs a name."),
        (replace(ADA, name="x" * 121), "The name of a card may have up to 120 letters, not 121."),
        (replace(ADA, discipline=0), "The Discipline of Ada must be a whole number from 1 to 999,999."),
        (replace(ADA, size=31), "The size of Ada must be a whole number from 1 to 30."),
        (replace(ADA, armour=Armour(cover=4)), "The cover of the armour of Ada must be a whole number from 0 to 3."),
        (replace(ADA, weapon=Weapon(-1)), "The damage of the weapon of Ada must be"),
        (replace(ADA, traits=(Trait("Aim", -1),)), "The rating of Aim must be"),
        (replace(ADA, ties=(Tie(LONG),)), "The name of one of the Ties of Ada may have up to 30,000 letters"),
        (replace(ADA, abilities=(Ability("Roar", (Use("Scare", text=LONG),)),)), "The text of Scare may have up to"),
        (replace(ADA, notes=LONG * 34), "The notes of Ada may have up to 1,000,000 letters"),
        (replace(ADA, features=MANY), "The features of Ada may have up to 1,000 entries."),
        (replace(ADA, traits=(Trait("A b"), Trait("a\nb"))), "Ada has more than one trait or ability called a b."),
        (replace(HALL, height=-(10**6)), "The height of Hall must be a whole number from -999,999 to 999,999."),
        (replace(HALL, facilities=(LONG,)), "Each of the facilities of Hall may have up to"),
        (replace(HALL, outline=HALL.outline * 62_501), "Hall has 250,004 corners, over the limit of 250,000."),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_value_past_its_limit_is_refused_by_name(thing, message):
    assert decide(State(), adding(thing)).message.startswith(message)


def test_names_and_short_texts_enter_as_one_line_and_notes_as_they_are():
    def card(text):
        uses, conditions = (Use(text, text=text),), (Condition(text),)
        return Card(1, "item", text, 5, species=text, uses=uses, features=(text,), conditions=conditions, notes="a\nb")

    pasted, line = "Ada\n\u202eVance ", "Ada Vance"
    state = decide(State(), Add(cards=(card(pasted),))).state
    assert state.cards[1] == card(line)
    state = decide(
        state, Add((AreaMap(-2, pasted),), (replace(HALL, name=pasted),), plans=(PlannedScene(-4, pasted),))
    ).state
    assert (state.maps[2].name, state.areas[3].name, state.plans[4].title) == (line, f"{line} 2", line)
    assert decide(state, Edit(replace(state.areas[3], name=pasted))).state.areas[3].name == f"{line} 2"
    assert decide(state, EditSettings(Settings(pasted))).state.settings.title == line


def test_an_older_card_is_edited_and_copied_without_losing_what_is_past_a_limit():
    old = Card(1, "character", "Two\nlines", 10, species=LONG, ties=(Tie(LONG, 5),), features=(*MANY, "a\nb"))
    edited = replace(old, player="Sam", ties=(Tie(LONG, 7),), features=(*old.features[1:], "New"))
    assert decide(holding(old), Edit(edited)).state.cards[1] == replace(edited, discipline=12)
    assert decide(holding(old), CopyCard(1, 1)).state.cards[2] == replace(old, id=2, name="Two\nlines 2")
    assert "30,000 letters" in decide(holding(old), Edit(replace(old, player=LONG))).message
    assert "1,000 entries" in decide(holding(old), Edit(replace(old, features=(*old.features, "New")))).message


def test_the_depth_counts_what_the_moved_card_holds():
    state = holding(*nest(1, 15), *nest(16, 7))
    assert isinstance(decide(state, Move(((16, Place(holder=14)),))), Outcome)
    too_deep = Place(holder=15)
    plan = PlannedScene(-1, "Later", cast=(CastMember(16, too_deep),))
    for command in (Move(((16, too_deep),)), Add(plans=(plan,))):
        assert decide(state, command).message == "Doll 16 cannot be put there: holders go at most 20 deep."
    planned = replace(state, next_id=24, plans={23: replace(plan, id=23)})
    assert "20 deep" in decide(planned, StartScene(None, "", 23)).message


def test_an_older_nest_past_the_limit_is_edited_and_unpacked_but_gets_no_deeper():
    state = holding(*nest(1, 30))
    assert decide(state, Edit(replace(state.cards[25], player="Sam"))).state.cards[25].player == "Sam"
    assert decide(state, Move(((2, Place()),))).state.cards[2].place == Place()
    assert "20 deep" in decide(state, adding(replace(ADA, place=Place(holder=30)))).message


def test_copies_stop_at_the_number_of_cards_and_at_their_bulk():
    gear = [Card(n, "item", f"Kit {n}", 1, place=Place(holder=1)) for n in range(2, 51)]
    assert decide(holding(replace(ADA, id=1), *gear), CopyCard(1, 100)).message == (
        "That makes 5,050 cards. A campaign may have up to 5,000."
    )
    assert "over 20 MB" in decide(holding(replace(ADA, id=1, notes="x" * 10**6)), CopyCard(1, 20)).message
