"""One of the eight bids, or a general bid."""

from dataclasses import replace
from typing import Any

from covenant_desktop.presentation.chips import FM_ONLY, ChipLook, Tone
from covenant_desktop.ui.bid_panel.aftermath import Aftermath
from covenant_desktop.ui.bid_panel.bidder_box import BidderBox, still_possible
from covenant_desktop.ui.bid_panel.bidding import Bidding, Switch
from covenant_desktop.ui.bid_panel.choices import Choices, with_effects_counted
from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.desk.panel import labelled
from covenant_desktop.ui.widgets.buttons import Button
from covenant_desktop.ui.widgets.fields import AmountField, TextField
from covenant_desktop.ui.widgets.layouts import Part, row
from covenant_desktop.ui.widgets.theme import font
from rules_core.bids.kinds import KINDS
from rules_core.bids.pricing import price_of
from rules_core.bids.proposals import least_needed, likely_kind, propose, starting_amount, with_needed_stunts
from rules_core.bids.targets import difficulties, successes, targets_of
from rules_core.model.cards import Id, named_briefly
from rules_core.model.commands import Bid
from rules_core.model.names import listed
from rules_core.model.outcome import Outcome


class BidPanel(Bidding):
    def __init__(self, desk: Desk, bid: Bid, switch: Switch, typed: bool) -> None:
        super().__init__(desk, switch)
        self.bid, kind = bid, KINDS[bid.kind]
        self.choices = Choices(desk, self.change, self.reshape, self._aim_instead)
        self.box = BidderBox(desk, self.change_bidder, self.choices, self._drop_stunt)
        self.boxes = [self.box]
        self.box.set_amount(bid.bidder.amount, typed=False)
        self.box.typed, self._proposed_for = typed, desk.table.live
        body: list[Part] = [self.box]
        if bid.kind == "general":
            self.purpose = TextField("What for", hint="Move, attack, hack…")
            self.difficulty = AmountField("Difficulty", hint="none")
            self.purpose.textEdited.connect(lambda text: self.change(name=text.strip()))
            self.difficulty.textEdited.connect(lambda: self.change(difficulty=self.difficulty.amount))
            body.insert(0, row((labelled("What for", self.purpose), 3), (labelled("Difficulty", self.difficulty), 1)))
        rule = Button(
            kind.section or "Rules",
            lambda: desk.rule_asked.emit(bid.kind),
            look="link",
            name=f"The rules of {kind.name} bids",
        )
        rule.setFont(font(11))
        self.lay_out_bid(body, {"Cost": self.change_bidder}, rule)

    def change(self, **fields: Any) -> None:
        self.bid = replace(self.bid, **fields)
        amount = starting_amount(self.table.live, self.bid)
        if not self.box.typed and amount != self.bid.bidder.amount:
            self.bid = replace(self.bid, bidder=replace(self.bid.bidder, amount=amount))
            self.box.set_amount(amount, typed=False)
        self.refresh()

    def change_bidder(self, **fields: Any) -> None:
        self.change(bidder=replace(self.bid.bidder, **fields))

    def reshape(self, **fields: Any) -> None:
        state, old, bid = self.table.live, self.bid, replace(self.bid, **fields)
        if bid.targets != old.targets:
            newcomers = tuple(target for target in bid.targets if target not in old.targets)
            kept = tuple(pair for pair in bid.conditions if pair[0] in bid.targets)
            bid = replace(bid, conditions=kept + propose(state, bid.bidder, bid.kind, newcomers).conditions)
        self.bid = with_needed_stunts(state, replace(bid, effects=with_effects_counted(bid)))
        self.change()

    def takes_also(self, actor: Id, target: Id) -> bool:
        """Whether aiming at this card adds it to the open bid, by Triage."""
        kind, cards = KINDS[self.bid.kind], self.table.live.cards
        fits = actor == self.bid.bidder.actor and "triage" in kind.stunts and cards[target].type == kind.target
        if fits:
            self.reshape(targets=tuple(dict.fromkeys((*self.bid.targets, target))))
            self.box.amount.setFocus()
            self.box.amount.selectAll()
        return fits

    def _aim_instead(self, target: Id) -> None:
        cards, actor = self.table.live.cards, self.bid.bidder.actor
        self.switch_to("general" if self.bid.kind == "general" else likely_kind(cards[actor], cards[target]), (target,))

    def _drop_stunt(self, index: int) -> None:
        stunts, own = self.bid.stunts, self.bid.own_stunts
        self.change(
            stunts=tuple(name for n, name in enumerate(stunts) if n != index),
            own_stunts=tuple(name for n, name in enumerate(own, len(stunts)) if n != index),
        )

    def _useful_amount(self) -> tuple[ChipLook, int] | None:
        resolver, least = KINDS[self.bid.kind].resolver, least_needed(self.table.live, self.bid)
        if least is None:
            return None
        if resolver == "recharge":
            return ChipLook(f"All of it: {least}", hint="The least bid that heals all that it can"), least
        if resolver == "remove":
            return ChipLook(f"Succeeds at {least} · {FM_ONLY}", "secret"), least
        return ChipLook(f"Succeeds at {least}", hint="The least bid that succeeds"), least

    def _result(self, outcome: Outcome) -> tuple[str, Tone]:
        state, bid = self.table.live, self.bid
        hardest = max((d for d in difficulties(state, bid).values() if d is not None), default=None)
        secret = f" ({FM_ONLY})" if KINDS[bid.kind].resolver in ("identify", "remove") else ""
        against = "" if hardest is None else f" against difficulty {hardest}{secret}"
        if bid.outcome is not None:
            return f"{'Succeeds' if bid.outcome else 'Fails'}, by your ruling.", "accent" if bid.outcome else "danger"
        if not outcome.succeeded:
            failed = [state.cards[card].name for card, succeeds in successes(state, bid).items() if not succeeds]
            return f"Fails{f' on {listed(failed)}' if bid.targets[1:] else ''}{against}.", "danger"
        if KINDS[bid.kind].resolver == "identify" and hardest is None:
            return f"{FM_ONLY}: there is nothing to find.", "secret"
        return f"Succeeds{against}." if against else "", "accent"

    def refresh(self) -> None:
        state, bid = self.table.live, self.bid
        if self.confirming or self.give_up_without(bid.bidder.actor, *bid.targets):
            return
        self.bid = bid = replace(
            bid,
            bidder=still_possible(state, bid.bidder),
            conditions=tuple(
                (who, name) for who, name in bid.conditions if who in state.cards and state.cards[who].condition(name)
            ),
            cut_off=tuple(who for who in bid.cut_off if who in state.cards),
            area=bid.area if bid.area in state.areas else None,
        )
        if state is not self._proposed_for:
            self._proposed_for = state
            self.reshape()
            return
        kind, actor, targets, price = (
            KINDS[bid.kind],
            state.cards[bid.bidder.actor],
            targets_of(state, bid),
            price_of(state, bid),
        )
        whom = state.areas[bid.area].name if bid.area is not None else named_briefly(targets) if targets else ""
        self.heading.setText(f"{actor.name} {kind.does}{' on' * bool(whom and not kind.target)} {whom}".strip())
        self.present_kinds(bid.kind, actor.id, bid.targets)
        self.choices.present(bid)
        self.box.present(bid, price, self._useful_amount())
        self.present_outcomes(bid.outcome, ("Succeeds", "Fails"), self.change)
        self.present_verdict(
            bid, [bid], price.working, [actor.id, *(card.id for card in targets)], self._result, kind.verb
        )
        if bid.kind == "general" and self.difficulty.stopped:
            self.go.setEnabled(False)

    def confirm(self) -> None:
        bid = self.bid
        general = bid.kind == "general"
        self.make(
            bid, lambda made: Aftermath(self.desk, bid.bidder, bid.targets) if general and made.succeeded else None
        )
