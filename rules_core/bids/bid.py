"""Defines a bid of one of the kinds, and what a resolver must say of it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import ClassVar

from rules_core.bids.bidder import Bidder
from rules_core.bids.choices import Section
from rules_core.bids.pricing import PriceLine
from rules_core.bids.stunts import STUNTS, Adds, Stunt
from rules_core.model.cards import BID_TYPES, BidType, Card, CardType, Id
from rules_core.model.commands import Command
from rules_core.model.field_annotations import Chosen
from rules_core.model.outcome import Verdict
from rules_core.model.state import State
from rules_core.play.draft import Draft

Change = Callable[["Resolver"], "Bid"]  # gives the bid with these options, and the stunts that they call for


@dataclass(frozen=True)
class Resolver:
    """A resolver is how a family of bids works. Its fields are the options that only those bids have."""

    hides_difficulty: ClassVar[bool] = False
    shortcut: ClassVar[str] = "Succeeds at {}"  # offers `least_needed`

    @property
    def aimed_area(self) -> Id | None:
        return None

    def summary(self, kind: "Kind") -> str:
        """Sums up the rule for the printed reference."""
        raise NotImplementedError

    def fits(self, actor: Card, target: Card) -> bool:
        """Says whether to offer the bid on a card of the right type."""
        return True

    def targets(self, state: State, bid: "Bid") -> list[Card]:
        return [state.cards[target] for target in dict.fromkeys(bid.targets)]

    def tidied(self, draft: Draft) -> "Resolver":
        """Gives the options tidied, and refuses those that are no data to work on."""
        return self

    def check(self, draft: Draft, bid: "Bid", targets: list[Card]) -> None:
        """Records every problem with the targets and the options."""
        raise NotImplementedError

    def lines(self, state: State, bid: "Bid", targets: list[Card]) -> Iterator[PriceLine]:
        return iter(())

    def difficulties(self, state: State, bid: "Bid", targets: list[Card]) -> dict[Id, int | None]:
        """Gives the difficulty for each target, or None where any bid succeeds."""
        return dict.fromkeys(target.id for target in targets)

    def least_needed(self, state: State, bid: "Bid", targets: list[Card]) -> int | None:
        """Gives the least bid that does the whole job; None if there is none to tell."""
        hardest = max((d for d in self.difficulties(state, bid, targets).values() if d is not None), default=None)
        return None if hardest is None else state.rules.least_to_beat(hardest)

    def is_need_secret(self, state: State, bid: "Bid", targets: list[Card]) -> bool:
        return self.hides_difficulty

    def proposed(self, state: State, bid: "Bid") -> "Bid":
        """Gives the bid with the options and stunts to open on."""
        return bid

    def following(self, state: State, bid: "Bid", earlier: tuple[Id, ...]) -> "Resolver":
        """Gives the options after a change to the table, or to the targets, which were `earlier`."""
        return self

    def wants(self, targets: list[Card]) -> dict[Adds, int]:
        """Says how much the options need stunts to add."""
        return {}

    def warnings(self, state: State, bid: "Bid", targets: list[Card], cost: int) -> list[str]:
        return []

    def sections(self, state: State, bid: "Bid", targets: list[Card], change: Change) -> list[Section]:
        return []

    def wording(self, bid: "Bid", names: str, stunts: str, whole: bool) -> str:
        """Gives what follows 'bids 10'. Unless `whole`, a secret target has been left out of `names`."""
        return f" to {bid.kind.verb.lower()} {names or 'nobody'}{stunts and f', with {stunts}'}"

    def label(self, bid: "Bid", names: str) -> str:
        """Gives what follows the actor's name, for undo."""
        return f"{bid.kind.does} {names or 'nobody'}"

    def take_effect(self, draft: Draft, bid: "Bid", target: Card) -> None:
        """Applies a success to one target. Public wordings never name the actor, who may be hidden."""
        raise NotImplementedError

    def fail(self, draft: Draft, bid: "Bid", target: Card, difficulty: int | None) -> None:
        fails, actor = f"The bid fails on {draft.name(target)}", bid.bidder.actor
        text = f"{fails}." if difficulty is None else f"{fails}: the difficulty is {difficulty}."
        seen = draft.seen(actor, target.id)
        draft.note(
            text, [actor, target.id], f"{fails}." if seen else None, verdicts=[Verdict(actor, False, fails)] * seen
        )


@dataclass(frozen=True)
class Kind:
    key: str
    name: str
    verb: str  # "Heal", on a button
    does: str  # "heals", in a sentence
    target: CardType | None
    section: str
    resolver: Resolver  # with no option chosen
    stunts: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()  # only suggestions

    @property
    def type(self) -> BidType:
        """Says which conditions hinder it. Crafting and buying count as general bids."""
        return next((each for each in BID_TYPES if each == self.key), "general")

    def stunt_for(self, what: Adds) -> str | None:
        """Gives the key of the stunt that adds this, if the kind has one."""
        return next((key for key in self.stunts if STUNTS[key].adds == what), None)


class Bid(Command):
    kind: Chosen[Kind]
    bidder: Chosen[Bidder]
    resolver: Chosen[Resolver]  # the kind's, with the options chosen
    targets: Chosen[tuple[Id, ...]] = ()
    stunts: Chosen[tuple[str, ...]] = ()

    @property
    def known_stunts(self) -> list[Stunt]:
        return [STUNTS[key] for key in self.stunts if key in STUNTS]

    @property
    def stunt_names(self) -> tuple[str, ...]:
        return *(STUNTS[key].name if key in STUNTS else key for key in self.stunts), *self.bidder.ruling.stunts

    def added(self, what: Adds) -> int:
        return sum(stunt.adds == what for stunt in self.known_stunts)

    def targets_in(self, state: State) -> list[Card]:
        return self.resolver.targets(state, self)
