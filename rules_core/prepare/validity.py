"""What every card, area, link, map and plan must satisfy before it is put on the table."""

from collections.abc import Iterable
from dataclasses import replace

from rules_core.model.areas import Area, AreaMap, Link, Outline, bounds, in_range
from rules_core.model.cards import Card
from rules_core.model.damage import TIERS
from rules_core.model.game_time import PlannedScene
from rules_core.model.limits import MAX_COORDINATE, MAX_NAME
from rules_core.model.names import fold
from rules_core.play.conditions import checked_condition
from rules_core.play.draft import Draft, Thing
from rules_core.play.places import check_place, check_position


def check_name(draft: Draft, name: str, noun: str) -> None:
    if not name.strip():
        draft.refuse("bad_value", f"{noun} needs a name.")
    if len(name) > MAX_NAME:
        draft.refuse("bad_value", f"{noun} may have a name of up to {MAX_NAME} letters.")


def _check_distinct(draft: Draft, card: Card, names: Iterable[str], noun: str) -> None:
    seen: set[str] = set()
    for name in names:
        check_name(draft, name, f"Each {noun} of {card.name}")
        if fold(name) in seen:
            draft.refuse("bad_value", f"{card.name} has more than one {noun} called {name}.", card.id)
        seen.add(fold(name))


def _checked_card(draft: Draft, card: Card) -> Card:
    check_name(draft, card.name, "A card")
    draft.check_amount(f"{card.name}'s Discipline", card.discipline, 1)
    draft.check_amount(f"{card.name}'s tech level", card.tech_level or 0)
    for tier in TIERS:
        draft.check_amount(f"{card.name}'s damage", card.damage.of(tier))
    for trait in card.traits:
        draft.check_amount(f"The rating of {trait.name}", trait.rating)
    for tie in card.ties:
        draft.check_amount("A Tie's Discipline", tie.discipline)
    _check_distinct(
        draft, card, [*(t.name for t in card.traits), *(a.name for a in card.abilities)], "trait or ability"
    )
    _check_distinct(draft, card, (c.name for c in card.conditions), "condition")
    for other in card.familiar_to:
        draft.card(other)
    check_place(draft, card, card.place)
    return replace(card, conditions=tuple(checked_condition(draft, c) for c in card.conditions))


def _is_outline(outline: Outline) -> bool:
    return len(outline) >= 3 and all(map(in_range, outline)) and min(bounds(outline)[2:]) > 0


def checked(draft: Draft, thing: Thing) -> Thing:
    """Refuses unless the thing is sound and all that it refers to is on the table."""
    match thing:
        case Card():
            return _checked_card(draft, thing)
        case AreaMap():
            check_name(draft, thing.name, "A map")
            check_position(draft, f"The picture of {thing.name}", thing.picture_box)
        case Area():
            check_name(draft, thing.name, "An area")
            draft.find(draft.state.maps, thing.map, "map")
            if not all(map(_is_outline, (thing.outline, *thing.holes))):
                draft.refuse(
                    "bad_value",
                    f"The outline of {thing.name} needs three or more points that enclose some space, "
                    f"within {MAX_COORDINATE:,} squares of the origin.",
                )
        case Link():
            check_position(draft, "A doorway", thing.at)
            if draft.area(thing.a) is draft.area(thing.b):
                draft.refuse("bad_value", f"A link needs two different areas, not {draft.area(thing.a).name} twice.")
        case PlannedScene():
            check_name(draft, thing.title, "A planned scene")
            if thing.map is not None:
                draft.find(draft.state.maps, thing.map, "map")
            if len({member.who for member in thing.cast}) < len(thing.cast):
                draft.refuse("bad_value", f"A card is in the cast of {thing.title} twice.")
            for member in thing.cast:
                card = draft.card(member.who)
                if member.start is not None:
                    check_place(draft, card, member.start)
    return thing
