"""Text as people type and paste it: single lines, and lists with commas."""

import pytest

from rules_core.model.cards import Trait
from rules_core.model.lists import join_list, join_traits, split_list, split_traits
from rules_core.model.names import one_line


@pytest.mark.parametrize(
    ("pasted", "line"),
    [
        (" Ada \r\n\n Vance\t", "Ada Vance"),
        ("Ada\u2028Vance\x85Jr", "Ada Vance Jr"),
        ("\u202eAda\u202c \u2067Vance\x00", "Ada Vance"),
        ("Ada\u200f", "Ada"),
        ("\u202e \n", ""),
    ],
)
def test_pasted_text_becomes_one_line_that_sets_no_direction(pasted, line):
    assert one_line(pasted) == line


@pytest.mark.parametrize("name", ["שרה!\u200f", "علی\u200cرضا", "👩\u200d🚀 Ada", "Mk\u00a0II", "A  B"])
def test_real_names_stay_whole(name):
    assert one_line(name) == name


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("Range 1,000 m, Scope", ("Range 1,000 m", "Scope")),
        ("Mark 1, 2 shots,Light", ("Mark 1", "2 shots", "Light")),
        ("Pilot (shuttles, tugs [a; b]); Aim\nRun", ("Pilot (shuttles, tugs [a; b])", "Aim", "Run")),
        ("Sad :(, Aim", ("Sad :(", "Aim")),
        (" , Aim,, aim ,", ("Aim",)),
    ],
)
def test_a_list_is_parted_outside_brackets_and_numbers(text, entries):
    assert split_list(text) == entries


def test_old_entries_are_left_alone():
    old = ("Loud", "Loud, but true", "Open (", "shut)", "Twice", "Twice")
    assert split_list(f"New, {join_list(old)}, Last", old) == ("New", *old, "Last")
    assert split_list("Loud, but true", old) == ("Loud, but true",)


def test_traits_have_ratings_and_old_ones_keep_their_names_and_cooldowns():
    assert split_traits("Pilot (shuttles, tugs), Aim (3)") == (Trait("Pilot (shuttles, tugs)"), Trait("Aim", 3))
    old = (Trait("Squad (7)"), Trait("Hit, and run", 2), Trait("Aim", 1, "tapped"))
    assert split_traits(f"{join_traits(old)} (4), Run", old) == (*old[:2], Trait("Aim", 4, "tapped"), Trait("Run"))
