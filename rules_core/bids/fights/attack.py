"""Makes an attack as one action: reach, the opposed bids, damage, Resistance and any condition."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules_core.bids.bidder import Bidder, Ruling, Spending
from rules_core.bids.fights.armour import best_shield
from rules_core.bids.fights.resistance import Resistance, brace, incoming, land
from rules_core.bids.opposed import alone, inflict_by_bid, pay_side, verdicts_of, why_won, wins
from rules_core.bids.paying import checked_bidder
from rules_core.bids.pricing import PriceLine, Stake, is_secret, is_ticked
from rules_core.bids.reach import distances_from, why_far
from rules_core.model.areas import TERRAIN_WORTH
from rules_core.model.cards import Card, Condition, Id, Use
from rules_core.model.commands import Command
from rules_core.model.damage import Tier
from rules_core.model.field_annotations import Chosen
from rules_core.model.limits import MAX_COVER
from rules_core.model.names import counted, fold, listed, spelled_out
from rules_core.model.outcome import Blow
from rules_core.model.pronouns import reflexive
from rules_core.model.state import State
from rules_core.play.cooldowns import check_able, check_ready, find_spendable, spend_checked
from rules_core.play.draft import Draft
from rules_core.play.hits import check_in_play
from rules_core.players.sight import is_covered
from rules_core.players.stand_ins import has_stand_in

FIGHT_LINES = ("size", "cover", "height", "tech_level", "terrain")
DAMAGE_A_SIZE = 5
COVER_NAMES = {1: "Half covered", 2: "Three quarters covered", 3: "More than three quarters covered"}


@dataclass(frozen=True)
class Defence:
    bidder: Chosen[Bidder]  # who may bid 0
    resists_with: Chosen[tuple[str, ...]] = ()
    on_resistance: Ruling = Ruling()

    @property
    def resistance(self) -> Resistance:
        return Resistance(self.bidder.actor, self.resists_with, self.on_resistance)


@dataclass(frozen=True)
class AttackRuling:
    """This is what only the FM may say of an attack. The first five overrule the weapon and its use."""

    damage: int | None = None
    tier: Tier | None = None
    range: int | None = None
    type: str | None = None
    blast: bool | None = None
    cover: int = 0
    inflicts: Condition | None = None


@dataclass(frozen=True)
class Joiner:
    """A joiner adds the damage of xir weapon to another's attack."""

    who: Id
    using: Id


class Attack(Command):
    attacker: Chosen[Bidder]  # whose `using` is the weapon
    defences: Chosen[tuple[Defence, ...]]
    use: Chosen[str] = ""  # a named use of the weapon, which is spent in its way
    ruling: AttackRuling = AttackRuling()
    combined: tuple[Joiner, ...] = ()


@dataclass(frozen=True)
class Terms:
    """The terms are the numbers that an attack is made with."""

    damage: int | None
    tier: Tier
    range: int
    type: str
    blast: bool


def _use_of(state: State, attack: Attack) -> Use | None:
    uses = () if attack.attacker.using is None else state.cards[attack.attacker.using].uses
    return next((use for use in uses if attack.use and fold(use.name) == fold(attack.use)), None)


def terms_of(state: State, attack: Attack) -> Terms:
    ruling, use = attack.ruling, _use_of(state, attack) or Use("")
    weapon = None if attack.attacker.using is None else state.cards[attack.attacker.using].weapon
    terms = (
        Terms(weapon.damage, weapon.tier, weapon.range, weapon.type, weapon.blast)
        if weapon
        else Terms(None, "scene", 0, "", False)
    )
    return Terms(
        next((damage for damage in (ruling.damage, use.damage) if damage is not None), terms.damage),
        ruling.tier or use.tier or terms.tier,
        terms.range if ruling.range is None else ruling.range,
        terms.type if ruling.type is None else ruling.type,
        terms.blast if ruling.blast is None else ruling.blast,
    )


def joined_damage(state: State, attack: Attack) -> int:
    return sum(weapon.damage for each in attack.combined if (weapon := state.cards[each.using].weapon))


def _targets(state: State, attack: Attack) -> list[Card]:
    return [state.cards[defence.bidder.actor] for defence in attack.defences]


def _steps_smaller(attacker: Card, target: Card) -> int:
    return 0 if attacker.size is None or target.size is None else target.size - attacker.size


def size_damage(state: State, attack: Attack, target: Id) -> int:
    """Gives what size adds to the damage of a hit, unless the FM has unticked it."""
    steps = _steps_smaller(state.cards[attack.attacker.actor], state.cards[target])
    return -DAMAGE_A_SIZE * steps if is_ticked(attack.attacker, PriceLine("size", "", 0)) else 0


def _height(state: State, card: Card) -> int:
    area = state.area_of(card.id)
    return 0 if area is None else state.areas[area].height


def _attackers_lines(state: State, attack: Attack) -> Iterator[PriceLine]:
    attacker, targets = state.cards[attack.attacker.actor], _targets(state, attack)
    if any(_steps_smaller(attacker, target) for target in targets):
        worst = min(targets, key=lambda target: (_steps_smaller(attacker, target), is_secret(state, target)))
        text = f"Size {attacker.size} against {worst.size}" if worst.size else "Size changes the damage"
        yield PriceLine("size", text, _steps_smaller(attacker, worst), secret=is_secret(state, worst))
    cover, shield = max((best_shield(state, target.id) for target in targets), key=lambda s: s[0], default=(0, None))
    if shield and cover > attack.ruling.cover:
        yield PriceLine("cover", f"Cover from {state.short_name(shield)}", -cover, secret=is_secret(state, shield))
    elif attack.ruling.cover:
        yield PriceLine("cover", COVER_NAMES[attack.ruling.cover], -attack.ruling.cover)
    drops = [_height(state, attacker) - _height(state, target) for target in targets]
    if not has_stand_in(*drops) and (above := min(drops, default=0)):
        yield PriceLine("height", "From above" if above > 0 else "From below", 1 if above > 0 else -1)
    weapon = None if attack.attacker.using is None else state.cards[attack.attacker.using]
    if weapon and attacker.tech_level is not None and weapon.tech_level not in (None, attacker.tech_level):
        text = f"Tech level {weapon.tech_level} against {attacker.name}'s {attacker.tech_level}"
        yield PriceLine("tech_level", text, -1, secret=is_secret(state, weapon))


def attack_stake(state: State, attack: Attack) -> Stake:
    joiners = [state.cards[each.who] for each in attack.combined]
    stunts = tuple(f"{card.name} joins" for card in joiners)
    secret = frozenset(n for n, card in enumerate(joiners) if is_secret(state, card))
    lines, weapon, use = tuple(_attackers_lines(state, attack)), attack.attacker.using, _use_of(state, attack)
    spent = (Spending(weapon, use.way, use.name),) if use and weapon is not None else ()
    return Stake(attack.attacker, lines, stunts, ("Fighting",), secret, "attack", spent)


def defence_stake(state: State, attack: Attack, defender: Bidder) -> Stake:
    area, lines = state.area_of(defender.actor), []
    from_afar = terms_of(state, attack).blast or area != state.area_of(attack.attacker.actor)
    if area is not None and from_afar and (worth := TERRAIN_WORTH[state.areas[area].terrain]):
        text = f"{state.areas[area].terrain.capitalize()} terrain"
        lines.append(PriceLine("terrain", text, worth, secret=is_covered(state.areas[area])))
    return Stake(defender, tuple(lines), fitting=("Defense", "Agility"), type="defence")


def _checked(draft: Draft, attack: Attack) -> Attack:
    """Gives the attack tidied, and refuses what is no data to work on."""
    defences = tuple(replace(each, bidder=checked_bidder(draft, each.bidder, least=0)) for each in attack.defences)
    ruling = attack.ruling
    ruling = replace(ruling, type=ruling.type and draft.check_name("A damage type", ruling.type))
    attack = replace(attack, attacker=checked_bidder(draft, attack.attacker), defences=defences, ruling=ruling)
    if not defences:
        draft.refuse("wrong_target", "Choose a target.")
    if len({each.bidder.actor for each in defences}) < len(defences):
        draft.refuse("bad_value", "A defender is named twice.")
    if attack.use and not _use_of(draft.state, attack):
        draft.refuse("bad_value", f"The weapon has no use called {attack.use}.")
    if not 0 <= ruling.cover <= MAX_COVER:
        draft.refuse("bad_value", f"Cover is from 0 to {MAX_COVER}.")
    draft.check_amount("A range", ruling.range or 0)
    return attack


def _check_reach(draft: Draft, attack: Attack, terms: Terms) -> None:
    state = draft.state
    attacker, targets = draft.card(attack.attacker.actor), _targets(state, attack)
    origin = state.area_of(attacker.id)
    in_range = distances_from(state, origin, terms.range)
    for target in targets:
        check_in_play(draft, target)
        if target is attacker:
            draft.add_problem("wrong_target", f"{attacker.name} cannot attack {reflexive(attacker)}.", attacker.id)
        if (area := state.area_of(target.id)) not in in_range:
            limit = f"the range is {counted(terms.range, 'area')}" if terms.range else "this is a close attack"
            if terms.range and any(other == area for _, other in state.links_of(origin)):
                limit = why_far(state, origin, area)
            draft.add_problem("out_of_reach", f"{target.name} is out of range: {limit}.", target.id)
    if targets[1:] and not terms.blast:
        draft.add_problem("too_many_targets", "Only a blast has more than one target.")
    elif len({state.area_of(target.id) for target in targets}) > 1:
        draft.add_problem("too_many_targets", "A blast's targets are all in one area.")


def _check_joiners(draft: Draft, attack: Attack, terms: Terms) -> None:
    state, leader, targets = draft.state, attack.attacker, _targets(draft.state, attack)
    taking_part, weapons = {leader.actor, *(target.id for target in targets)}, {leader.using}
    for each in attack.combined:
        card, item = draft.card(each.who), draft.card(each.using)
        if card.id in taking_part:
            draft.refuse("wrong_target", f"{card.name} has a part in this attack already.", card.id)
        if item.weapon is None:
            draft.refuse(
                "not_ready", f"{card.name} needs a weapon to join in, and {draft.short_name(item)} is none.", card.id
            )
        check_able(draft, card)
        check_ready(draft, card, find_spendable(draft, card, item.id))
        if item.id in weapons:
            draft.add_problem("not_ready", f"{draft.short_name(item)} is in this attack already.", item.id)
        if terms.blast or item.weapon.blast:
            draft.add_problem("bad_stunt", "A blast cannot be part of a combined attack.", card.id)
        in_range = distances_from(state, state.area_of(card.id), item.weapon.range)
        for target in (target for target in targets if state.area_of(target.id) not in in_range):
            message = f"{target.name} is out of the range of {card.name}'s {draft.short_name(item)}."
            draft.add_problem("out_of_reach", message, card.id, secret=True)
        taking_part.add(card.id)
        weapons.add(item.id)


def _announce(draft: Draft, attack: Attack) -> None:
    """Logs the attack. Once revealed, the bids of everyone whom players see are public."""
    bidder = attack.attacker
    attacker, sides = draft.card(bidder.actor), [defence.bidder for defence in attack.defences]
    weapon = [] if bidder.using is None else [draft.card(bidder.using)]

    def wording(defenders: list[Bidder], gear: list[Card], why: bool) -> str:
        names = [draft.name(draft.card(side.actor)) for side in defenders]
        results = (
            f"{bidder.amount} to {side.amount}, {'a hit' if wins(bidder, side) else 'a miss'}"
            + (why_won(bidder, side) if why else "")
            + (f" on {name}" if names[1:] else "")
            for side, name in zip(defenders, names, strict=True)
        )
        armed = "".join(f" with {draft.short_name(item)}" for item in gear)
        return f"{attacker.name} attacks {listed(names)}{armed}: {'; '.join(results)}."

    seen = [side for side in sides if draft.seen(side.actor)]
    if seen and draft.seen(attacker.id):
        public: str | None = wording(seen, [item for item in weapon if draft.seen(item.id)], why=False)
    else:
        public = alone(draft, bidder, *sides)
    draft.note(
        wording(sides, weapon, why=True),
        [attacker.id, *(s.actor for s in sides), *(i.id for i in weapon)],
        public,
        verdicts=verdicts_of(draft, bidder, sides, ("A hit", "A miss", "The attack misses you", "You are hit")),
    )
    if joiners := [draft.card(each.who) for each in attack.combined]:
        told = [card for card in joiners if seen and draft.seen(attacker.id, card.id)]
        text = f"{_join_in(joiners)}, and add{'' if joiners[1:] else 's'} {joined_damage(draft.state, attack)} damage."
        draft.note(text, [card.id for card in joiners], f"{_join_in(told)}." if told else None)


def _join_in(cards: list[Card]) -> str:
    return f"{spelled_out([card.name for card in cards])} join{'' if cards[1:] else 's'} the attack"


def _remember(draft: Draft, attack: Attack) -> None:
    attacker = draft.card(attack.attacker.actor)
    habits = replace(
        attacker.habits, weapon=attack.attacker.using, attack=attack.attacker.traits or attacker.habits.attack
    )
    draft.put(replace(attacker, habits=habits))
    for side in (defence.bidder for defence in attack.defences if defence.bidder.traits):
        defender = draft.card(side.actor)
        draft.put(replace(defender, habits=replace(defender.habits, defence=side.traits)))
    if draft.clock.phase == "scene":
        joiners = (each.who for each in attack.combined)
        draft.clock = replace(draft.clock, attacks=(*draft.clock.attacks, attacker.id, *joiners))


def make_attack(draft: Draft, command: Attack) -> None:
    attack = _checked(draft, command)
    bidder, terms, use = attack.attacker, terms_of(draft.state, attack), _use_of(draft.state, attack)
    if terms.damage is None:
        draft.refuse("bad_value", "Say how much damage the attack deals: it has no weapon that does.")
    draft.check_amount("Damage", terms.damage)
    _check_reach(draft, attack, terms)
    _check_joiners(draft, attack, terms)
    attacker, targets = draft.card(bidder.actor), _targets(draft.state, attack)
    draft.label = f"{attacker.name} attacks {draft.start.named_briefly(targets)}"
    _announce(draft, attack)
    pay_side(draft, attack_stake(draft.state, attack), "Attack")
    if use and bidder.using is not None and use.way != "use":
        spend_checked(draft, attacker, bidder.using, use.way, use.name)
    for defence in attack.defences:
        pay_side(draft, defence_stake(draft.state, attack, defence.bidder), "Defence")
    for defence in attack.defences:
        brace(draft, defence.resistance)
    draft.stop_if_refused()
    _remember(draft, attack)
    # Armour is read once, before any hit lands.
    damage = terms.damage + joined_damage(draft.state, attack)
    blows = [
        incoming(draft.state, t.id, damage, terms.tier, terms.type, size_damage(draft.state, attack, t.id))
        for t in targets
    ]
    for defence, blow in zip(attack.defences, blows, strict=True):
        if wins(bidder, defence.bidder):
            land(draft, defence.resistance, blow, attacker)
            inflict_by_bid(draft, defence.bidder.actor, attack.ruling.inflicts, bidder.amount)
        else:
            draft.blows.append(Blow(defence.bidder.actor, False))
    draft.succeeded = any(wins(bidder, defence.bidder) for defence in attack.defences)
