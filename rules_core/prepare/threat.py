"""Works out a planned scene's threat: each side's Discipline, and what each weapon does through each armour."""

from itertools import accumulate
from typing import NamedTuple

from rules_core.bids.bidder import Bidder
from rules_core.bids.fights.attack import Attack, size_damage, terms_of
from rules_core.bids.fights.proposals import is_blast, ready_weapons
from rules_core.bids.fights.resistance import Incoming, incoming
from rules_core.model.cards import PARTY, Card, Id
from rules_core.model.game_time import PlannedScene
from rules_core.model.mappings import grouped_by
from rules_core.model.names import stem
from rules_core.model.state import State
from rules_core.play.scenes import party_joining_uncast
from rules_core.prepare.staging import at_the_start

MOST_PAIRS = 200  # of unlike fighters, one of each side
Alike = tuple[Card, ...]  # fighters with the same name but for its number, and the same size, weapons and armour


class Harm(NamedTuple):
    """This is what one hit does. If that is nothing, `combining` attackers get `combined` through; 0 if none can."""

    damage: int
    working: str
    combining: int = 0
    combined: int = 0


class Arm(NamedTuple):
    """This is one weapon of alike fighters, and its harm to each of the other side's fighters."""

    bearers: Alike
    weapon: Card
    harms: tuple[Harm, ...]


class Force(NamedTuple):
    fighters: tuple[Alike, ...]
    arms: tuple[Arm, ...]

    @property
    def discipline(self) -> int:
        return sum(card.free for alike in self.fighters for card in alike)


class Threat(NamedTuple):
    party: Force
    foes: Force
    compared: bool = True  # or else there are too many pairs, and neither force lists its arms


def blow_of(state: State, attacker: Id, weapon: Id, target: Id, joined: int = 0) -> Incoming:
    """Gives what a hit would bring, with the damage that others add to it."""
    attack = Attack(Bidder(attacker, 1, using=weapon), ())
    terms, for_size = terms_of(state, attack), size_damage(state, attack, target)
    return incoming(state, target, (terms.damage or 0) + joined, terms.tier, terms.type, for_size)


def joiners(state: State, leader: Card, weapon: Card, side: list[Card]) -> list[tuple[Card, Card]]:
    """Lists who could combine with an attack, each with xir best weapon. The leader's like come first."""
    taken, found = {weapon.id}, []
    for card in () if is_blast(weapon) else side:
        usable = (item for item in ready_weapons(state, card.id) if item.id not in taken and not is_blast(item))
        if card.id != leader.id and (best := max(usable, key=damage_of, default=None)):
            taken.add(best.id)
            found.append((card, best))
    return sorted(found, key=lambda pair: (stem(pair[0].name) != stem(leader.name), -damage_of(pair[1])))


def damage_of(item: Card) -> int:
    return item.weapon.damage if item.weapon else 0


def _harm(state: State, attacker: Card, weapon: Card, target: Card, side: list[Card]) -> Harm:
    alone = blow_of(state, attacker.id, weapon.id, target.id)
    if not alone.damage:
        added = accumulate(damage_of(item) for _, item in joiners(state, attacker, weapon, side))
        for combining, joined in enumerate(added, 2):
            if combined := blow_of(state, attacker.id, weapon.id, target.id, joined).damage:
                return Harm(0, alone.working, combining, combined)
    return Harm(alone.damage, alone.working)


def _alike(state: State, cards: list[Card]) -> tuple[Alike, ...]:
    def likeness(card: Card) -> object:
        gear = (card, *state.gear_of(card.id))
        armour = tuple(item.armour for item in gear if item.armour and item.free and item.cooldown != "destroyed")
        return stem(card.name), card.size, armour, tuple(item.weapon for item in ready_weapons(state, card.id))

    return tuple(map(tuple, grouped_by(cards, likeness).values()))


def _force(state: State, fighters: tuple[Alike, ...], others: tuple[Alike, ...]) -> Force:
    side, targets = [card for alike in fighters for card in alike], [alike[0] for alike in others]
    arms = (
        Arm(alike, weapon, tuple(_harm(state, alike[0], weapon, target, side) for target in targets))
        for alike in fighters
        for weapon in ready_weapons(state, alike[0].id)
    )
    return Force(fighters, tuple(arms))


def _fights(state: State, card: Card) -> bool:
    """Says whether a card counts: an unarmed vehicle or bystander does not, nor anyone who cannot act."""
    if card.is_gear or card.benched or card.status != "active":
        return False
    means_to = card.is_character and (state.in_party(card.id) or card.stance in ("foe", None))
    return means_to or bool(ready_weapons(state, card.id))


def _is_with_the_party(state: State, card: Card) -> bool:
    """Goes by the true side, whatever the stance. A vehicle of no side has that of whoever is aboard."""
    sides = (state.side_of(each.id) for each in (card, *state.within(card.id)))
    return next(filter(None, sides), "") in (PARTY, "allies")


def threat_of(state: State, plan: PlannedScene) -> Threat | None:
    """Gives None while either side is empty."""
    state = at_the_start(state, plan)
    cast = [*party_joining_uncast(state, plan), *(state.cards[member.who] for member in plan.cast)]
    sides = grouped_by((card for card in cast if _fights(state, card)), lambda card: _is_with_the_party(state, card))
    if len(sides) < 2:
        return None
    party, foes = _alike(state, sides[True]), _alike(state, sides[False])
    if len(party) * len(foes) > MOST_PAIRS:
        return Threat(Force(party, ()), Force(foes, ()), compared=False)
    return Threat(_force(state, party, foes), _force(state, foes, party))
