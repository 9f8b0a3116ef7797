"""The colour and the initials that tell one token from another."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, get_args
from zlib import crc32

from rules_core.model.cards import Card, Colour, Id, OutsiderColour, PartyColour
from rules_core.model.names import fold, initials, stem

PARTY_COLOURS: tuple[Colour, ...] = get_args(PartyColour)
OUTSIDER_COLOURS: tuple[Colour, ...] = get_args(OutsiderColour)


@dataclass(frozen=True)
class Emblem:
    colour: Colour | Literal["friend", "thing"] = "thing"  # the last two are for items, the party's or not
    initials: str = ""


def _by_preference(card: Card, colours: tuple[Colour, ...]) -> tuple[Colour, ...]:
    """From the name, so that numbered copies match, and no colour counts the cards that came before."""
    first = crc32(fold(stem(card.name)).encode(errors="replace")) % len(colours)
    return colours[first:] + colours[:first]


def lone_emblem(card: Card, in_party: bool) -> Emblem:
    if not card.is_character:
        return Emblem("friend" if in_party else "thing")
    usual = _by_preference(card, PARTY_COLOURS if in_party else OUTSIDER_COLOURS)[0]
    return Emblem(card.token_colour or usual, initials(card.name))


def distinct_emblems(party: Iterable[Card]) -> dict[Id, Emblem]:
    """No two alike, while there are colours and letters enough. Whoever came first keeps xirs."""
    cards, emblems, lettered = list(party), {}, set[str]()
    taken = {card.token_colour for card in cards}
    for card in cards:
        colours = _by_preference(card, PARTY_COLOURS)
        colour = card.token_colour or next((each for each in colours if each not in taken), colours[0])
        spellings = [initials(card.name), *(card.name[0] + letter for letter in card.name[:0:-1] if letter.isalnum())]
        letters = next((each for each in spellings if each not in lettered), spellings[0])
        taken.add(colour)
        lettered.add(letters)
        emblems[card.id] = Emblem(colour, letters)
    return emblems
