"""The table as one viewer knows it, built from an allow-list.

A player's forms, previews, routes and refusals are worked out on this by the FM's own code, and so can tell no secret.
It keeps the ids, so it is never sent as it is.
"""

from collections.abc import Iterator
from dataclasses import replace

from rules_core.model.areas import UNEXPLORED, Area, AreaMap, Link, rectangle
from rules_core.model.cards import PARTY, Armour, Card, Condition, Habits, Id, Place
from rules_core.model.damage import Damage
from rules_core.model.game_time import Clock
from rules_core.model.state import State
from rules_core.players.sight import Sight, Viewer, seen_area_of, sees

_OUTSIDERS = "outsiders"
_ELSEWHERE = AreaMap(0, "Elsewhere")


def plainest(state: State, viewer: Viewer) -> Viewer:
    """One who sees just the same. Most players see what everyone does, and so can share one view."""
    apart = (
        who
        for who in viewer.plays
        if who in state.cards and not all(state.in_party(card.id) for card in (state.cards[who], *state.within(who)))
    )
    return replace(viewer, plays=frozenset(apart))


def _conditions(state: State, viewer: Viewer, card: Card, whole: bool) -> tuple[Condition, ...]:
    return tuple(
        Condition(c.name, 0, 0, c.kind, True, c.ignored, c.disadvantages if whole else 0, c.drain if whole else None)
        for c in card.conditions
        if sees(state, viewer, c)
    )


def _side(state: State, viewer: Viewer, card: Card, holder: Id | None) -> str:
    """Players are told who is of the party, and not how the others stand to each other."""
    if state.in_party(card.id):
        return PARTY
    if card.id in viewer.plays:
        return "played"
    return _OUTSIDERS if card.is_character or (holder is not None and state.in_party(holder)) else ""


def _card(state: State, viewer: Viewer, card: Card, sights: dict[Id, Sight]) -> Card:
    whole, area = sights[card.id] is Sight.WHOLE, seen_area_of(state, viewer, card)
    holder = card.place.holder if card.place.holder in sights and not card.benched else None
    shield = card.armour.cover if card.armour and card.cooldown != "destroyed" else 0
    # The last five show in the price of a bid against it, which the one who pays has to be told.
    outward = Card(
        id=card.id,
        type=card.type,
        name=card.name,
        discipline=1,
        side=_side(state, viewer, card, holder),
        species=card.species,
        pronouns=card.pronouns,
        sapient=card.sapient,
        benched=card.benched,
        form=card.form,
        place=Place(holder=holder) if holder is not None else Place(area.id if area else None),
        damage=Damage(long_term=0 if card.status == "active" else 1),
        last_blow="chapter" if card.status == "devastated" else "scene",
        out=card.out,
        conditions=_conditions(state, viewer, card, whole),
        jury_rigged=card.jury_rigged,
        size=card.size,
        tech_level=card.tech_level,
        category=card.category,
        familiar_to=tuple(who for who in card.familiar_to if sights.get(who) is Sight.WHOLE),
        armour=Armour(cover=shield) if shield else None,
    )
    if not whole:
        return outward
    return replace(
        outward,
        discipline=card.discipline,
        damage=card.damage,
        numbers_shown=True,
        player=card.player,
        traits=card.traits,
        abilities=card.abilities,
        uses=card.uses,
        features=card.features,
        temporary_features=card.temporary_features,
        weapon=card.weapon,
        armour=card.armour,
        cooldown=card.cooldown,
        habits=card.habits if card.id in viewer.plays or state.in_party(card.id) else Habits(),
    )


def _area(area: Area, sight: Sight) -> Area:
    if sight is Sight.WHOLE:
        return Area(
            area.id, area.map, area.name, area.outline, (), area.facilities, terrain=area.terrain, height=area.height
        )
    return Area(area.id, _ELSEWHERE.id, area.name, rectangle(0, 0, 1, 1))


def _ways(state: State, viewer: Viewer) -> Iterator[tuple[Link, Area | None]]:
    """What lies beyond an unexplored doorway is a stand-in, which has the link's id."""
    for link in state.links.values():
        sight = sees(state, viewer, link)
        if sight is Sight.WHOLE:
            yield link, None
        elif sight:
            a, b = (link.id if state.areas[end].unexplored else end for end in (link.a, link.b))
            yield replace(link, a=a, b=b), Area(link.id, _ELSEWHERE.id, UNEXPLORED, rectangle(0, 0, 1, 1))


def real_area(state: State, known_area: Id) -> Id:
    link = state.links.get(known_area)
    return known_area if link is None else link.a if state.areas[link.a].unexplored else link.b


def _clock(state: State) -> Clock:
    return Clock(phase=state.clock.phase, live_map=state.clock.live_map)


def known_after(known: State, cards: set[Id], state: State, viewer: Viewer) -> State:
    """What `known_state` would give, from an earlier one and the cards that have been `touched` since."""
    sights = {who: Sight.WHOLE if card.numbers_shown else Sight.OUTWARD for who, card in known.cards.items()}
    fresh = {who: _card(state, viewer, state.cards[who], sights) for who in cards if who in sights}
    return replace(known, settings=state.settings, clock=_clock(state), cards={**known.cards, **fresh})


def known_state(state: State, viewer: Viewer) -> State:
    """A card that is seen only outwardly has stand-in numbers, and `numbers_shown` tells it from the others."""
    sights = {card.id: sight for card in state.cards.values() if (sight := sees(state, viewer, card))}
    areas = {area.id: _area(area, sight) for area in state.areas.values() if (sight := sees(state, viewer, area))}
    ways = list(_ways(state, viewer))
    areas |= {beyond.id: beyond for _, beyond in ways if beyond}
    return State(
        settings=state.settings,
        clock=_clock(state),
        cards={who: _card(state, viewer, state.cards[who], sights) for who in sights},
        maps={area.map: replace(_ELSEWHERE, id=area.map) for area in areas.values()},
        areas=areas,
        links={link.id: link for link, _ in ways},
    )
