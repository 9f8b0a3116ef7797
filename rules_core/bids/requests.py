"""What a player may ask for, and which of it needs the FM."""

from dataclasses import replace

from rules_core.bids.bid import Bid
from rules_core.bids.bidder import Bidder, Ruling
from rules_core.bids.fights.attack import Attack, AttackRuling, terms_of
from rules_core.bids.fights.proposals import can_defend, usual_defence, with_weapon
from rules_core.bids.fights.travel import Travel
from rules_core.bids.opposed import OpposedBid
from rules_core.bids.sealing import parts_of
from rules_core.model.cards import Place
from rules_core.model.commands import Command, Move
from rules_core.model.state import State
from rules_core.players.known import real_area

Request = Bid | Travel | Attack | OpposedBid


def bidder_of(request: Request) -> Bidder:
    return request.bidder if isinstance(request, Bid | Travel) else request.attacker


def holds_a_ruling(request: Request) -> bool:
    if isinstance(request, Bid | Travel):
        return request.bidder.ruling != Ruling()
    if any(part.bidder.ruling != Ruling() for part in parts_of(request).values()):
        return True
    if isinstance(request, OpposedBid):
        return request.inflicts is not None
    return request.ruling != AttackRuling() or any(each.on_resistance != Ruling() for each in request.defences)


def is_players_step(old: Request, new: Command) -> bool:
    """Whether a player may turn one request into the other. Whom a blast spares is a ruling too."""
    if not isinstance(new, Request) or holds_a_ruling(new) or bidder_of(new).actor != bidder_of(old).actor:
        return False
    if isinstance(old, Attack) and isinstance(new, Attack) and old.attacker.using == new.attacker.using:
        return parts_of(old).keys() == parts_of(new).keys()
    return True


def on_the_table(state: State, request: Request | Move) -> Request | Move:
    """As things really stand: the other sides' usual traits, all whom a blast catches, and where a doorway leads."""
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


def lacks_damage(state: State, command: Command) -> bool:
    return isinstance(command, Attack) and terms_of(state, command).damage is None


def needs_a_ruling(state: State, command: Command) -> bool:
    """Even from a trusted player. A general bid has no difficulty until the FM gives one."""
    if not isinstance(command, Request):
        return True
    general = isinstance(command, Bid) and command.kind.target is None
    return general or bool(bidder_of(command).allies) or lacks_damage(state, command)
