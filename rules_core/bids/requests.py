"""Decides what a player may ask for, and which of it needs the FM."""

from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from rules_core.bids.bid import Bid
from rules_core.bids.bidder import Bidder
from rules_core.bids.fights.attack import Attack, terms_of
from rules_core.bids.fights.proposals import can_defend, usual_defence, with_weapon
from rules_core.bids.fights.travel import Travel
from rules_core.bids.opposed import OpposedBid
from rules_core.bids.resolvers.general import General
from rules_core.bids.sealing import Contested, Part, parts_of, undefended
from rules_core.model.cards import Id, Place
from rules_core.model.commands import Command, Learn, Move
from rules_core.model.description import described
from rules_core.model.field_annotations import FieldMark
from rules_core.model.state import State
from rules_core.players.known import real_area

AnyBid = Bid | Travel | Attack | OpposedBid
Formed = AnyBid | Learn  # what a player asks for by filling in a form


def bidder_of(request: AnyBid) -> Bidder:
    return request.bidder if isinstance(request, Bid | Travel) else request.attacker


def route_of(request: Command) -> tuple[Id, ...]:
    """Gives who would move, and then each area on the way. It is empty for a request that is no move."""
    if isinstance(request, Move):
        who, place = request.moves[0]
        return (who, place.area) if place.area else ()
    return (request.mover, *request.path) if isinstance(request, Travel) else ()


def holds_a_ruling(thing: object) -> bool:
    """Says whether, at any depth, a field is filled in that is not marked as one which a player may choose.

    Within a chosen field, a class that marks none, such as an ally, is the player's as a whole.
    """
    kind: type = type(thing)
    if not any(FieldMark.CHOSEN in field.marks for field in described(kind)):
        return False
    return any(
        any(map(holds_a_ruling, field.entries(thing)))
        if FieldMark.CHOSEN in field.marks
        else getattr(thing, field.name) != field.default
        for field in described(kind)
    )


Asked = TypeVar("Asked", bound=Formed | Move | Part, covariant=True)


@dataclass(frozen=True)
class Request(Generic[Asked]):
    """A request is all that reaches the table from a player's form. None can be made of a command with a ruling."""

    command: Asked

    def __post_init__(self) -> None:
        if holds_a_ruling(self.command):
            raise ValueError("A player's request cannot hold a ruling.")


def is_players_step(old: Formed, new: Command) -> bool:
    """Says whether a player may turn one request into the other. Whom a blast spares is a ruling too."""
    if isinstance(old, Learn):
        return isinstance(new, Learn) and new.who == old.who
    if not isinstance(new, AnyBid) or holds_a_ruling(new) or bidder_of(new).actor != bidder_of(old).actor:
        return False
    if isinstance(old, Attack) and isinstance(new, Attack) and old.attacker.using == new.attacker.using:
        return parts_of(old).keys() == parts_of(new).keys()
    return True


def on_the_table(state: State, request: Formed | Move) -> Formed | Move:
    """Fills a request in from the real table: others' usual traits, all whom a blast catches, where a door leads."""
    if isinstance(request, Move):
        return Move(tuple((who, Place(real_area(state, place.area or 0))) for who, place in request.moves))
    if isinstance(request, Travel):
        return replace(request, path=tuple(real_area(state, area) for area in request.path))
    if isinstance(request, OpposedBid):
        target = state.cards[request.defender.actor]
        return replace(request, defender=Bidder(target.id, int(can_defend(target))))
    if isinstance(request, Attack):
        first = usual_defence(state.cards[request.defences[0].bidder.actor])
        unarmed = Attack(replace(request.attacker, using=None), (first,))
        return with_weapon(state, unarmed, request.attacker.using, request.use)
    return request


def for_a_quote(request: AnyBid) -> AnyBid:
    """Gives a request that can be priced at once: what waits for the FM or for the reveal is left out, or stands in."""
    if isinstance(request, Bid) and isinstance(request.resolver, General) and request.resolver.track:
        return replace(request, bidder=replace(request.bidder, ruling=replace(request.bidder.ruling, difficulty=0)))
    request = undefended(request) if isinstance(request, Contested) else request
    return replace(request, ruling=replace(request.ruling, damage=0)) if isinstance(request, Attack) else request


def lacks_damage(state: State, command: Command) -> bool:
    return isinstance(command, Attack) and terms_of(state, command).damage is None


def needs_a_ruling(state: State, command: Command) -> bool:
    """Says whether even a trusted player must wait for the FM. A general bid has no difficulty until then."""
    if not isinstance(command, AnyBid):
        return True
    general = isinstance(command, Bid) and command.kind.target is None
    return general or bool(bidder_of(command).allies) or lacks_damage(state, command)
