"""The choices that depend on the kind of bid: targets, conditions, effects and stunts."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from covenant_desktop.presentation.card_words import condition_chip
from covenant_desktop.presentation.chips import ChipLook
from covenant_desktop.ui.bid_panel.bidder_box import toggled
from covenant_desktop.ui.desk import menus
from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.widgets.buttons import MenuEntry
from covenant_desktop.ui.widgets.chips import ChipRow, Offer, choice
from covenant_desktop.ui.widgets.fields import TextField
from covenant_desktop.ui.widgets.layouts import column
from covenant_desktop.ui.widgets.text import heading
from rules_core.bids.kinds import EFFECT_NAMES, KINDS, STUNTS
from rules_core.bids.targets import audience, is_area_rally, targets_of
from rules_core.model.cards import CONDITION_KINDS, Id
from rules_core.model.commands import Bid, Effect
from rules_core.model.lists import split_list

_EXCLUSIVE = {"jury_rig": "rebuild", "rebuild": "jury_rig"}


class Section(QWidget):
    """A heading over chips, gone while there are none."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.chips = ChipRow(name)
        self.setLayout(column(heading(name), self.chips, gap=4))

    def present(self, offers: list[Offer]) -> None:
        self.chips.present(offers)
        self.setVisible(bool(offers))


def with_effects_counted(bid: Bid) -> tuple[Effect, ...]:
    """Ignoring and adding a feature count once for each condition or feature."""
    ignored = max((sum(card == target for card, _ in bid.conditions) for target, _ in bid.conditions), default=0)
    times = {"ignore": ignored if bid.kind == "overclock" else 1, "feature": len(bid.features)}
    return tuple(effect for effect in dict.fromkeys(bid.effects) for _ in range(max(1, times.get(effect, 1))))


class Choices(QWidget):
    """`change` sets fields of the bid as they are; `reshape` also proposes the stunts that they call for."""

    def __init__(
        self, desk: Desk, change: Callable[..., object], reshape: Callable[..., object], switch: Callable[[Id], object]
    ) -> None:
        super().__init__()
        self.desk, self._change, self._reshape, self._switch = desk, change, reshape, switch
        self.targets, self.effects, self.conditions = Section("Targets"), Section("Effects"), Section("Conditions")
        self.stunts, self.care, self.cut_off = (
            Section("Stunts"),
            Section("Kind of care"),
            Section("Cannot hear the rally"),
        )
        self.features = TextField("Features", hint="Features, parted by commas", listing=True)
        self.features.textEdited.connect(lambda text: reshape(features=split_list(text)))
        self.own = TextField("Your own stunt", self._add_own, "Name your stunt, then Enter")
        self.setLayout(
            column(
                self.effects,
                self.features,
                self.conditions,
                self.stunts,
                self.own,
                self.targets,
                self.care,
                self.cut_off,
                gap=2,
            )
        )
        self.own.hide()
        self._chose_effect = False

    def _add_own(self, name: str) -> None:
        self.own.hide()
        self._change(own_stunts=(*self.bid.own_stunts, name) if name else self.bid.own_stunts)

    def _ask_for_own(self) -> None:
        self.own.show()
        self.own.setFocus()

    def _more_targets(self) -> list[MenuEntry]:
        bid, kind = self.bid, KINDS[self.bid.kind]
        cards = menus.nearest_first(self.desk.table.live, bid.bidder.actor)
        fitting = (card for card in cards if card.type == (kind.target or card.type) and card.id not in bid.targets)
        return menus.card_entries(fitting, lambda target: self._reshape(targets=(*bid.targets, target)))

    def _stunt_offer(self, key: str) -> Offer:
        bid, stunt, times = self.bid, STUNTS[key], self.bid.stunts.count(key)
        text = f"{stunt.name} ×{times}" if times > 1 else stunt.name
        if key == "triage":
            look = ChipLook(f"{text}: add a target", "accent" if times else "text", bool(times), hint=stunt.text)
            return Offer(look, menu=self._more_targets)
        stunts = tuple(each for each in toggled(bid.stunts, key) if each != _EXCLUSIVE.get(key))
        return choice(text, bool(times), partial(self._change, stunts=stunts), stunt.text)

    def _target_offers(self) -> list[Offer]:
        state, bid = self.desk.table.live, self.bid
        targets = targets_of(state, bid)
        if is_area_rally(bid):
            return [Offer(ChipLook(card.name, "accent")) for card in targets]
        if len(targets) > 1:
            removing = (partial(self._reshape, targets=toggled(bid.targets, card.id)) for card in targets)
            return [
                choice(f"{card.name}  ×", True, run, "Take off the bid")
                for card, run in zip(targets, removing, strict=True)
            ]
        if not targets:
            return [Offer(ChipLook("Choose a target (optional)", "link"), menu=self._more_targets)]
        # What the target holds, and what holds it, can take its place.
        related = [*reversed([*state.with_holders(targets[0].id)]), *state.held_by(targets[0].id)]
        return [
            choice(card.name, card is targets[0], partial(self._switch, card.id)) for card in related if related[1:]
        ]

    def _condition_offers(self) -> list[Offer]:
        bid, targets = self.bid, targets_of(self.desk.table.live, self.bid)
        if KINDS[bid.kind].resolver != "remove" and "ignore" not in bid.effects:
            return []
        offers = []
        for card in targets:
            for condition in (c for c in card.conditions if c.harmful):
                look, pair = condition_chip(condition), (card.id, condition.name)
                look = look._replace(
                    text=f"{card.name}: {look.text}" if targets[1:] else look.text, filled=pair in bid.conditions
                )
                offers.append(Offer(look, partial(self._reshape, conditions=toggled(bid.conditions, pair))))
        return offers

    def _toggle_effect(self, effect: Effect) -> None:
        bid, state = self.bid, self.desk.table.live
        effects = toggled(bid.effects, effect)
        # The first choice replaces the app's proposal; later ones add to it.
        if not self._chose_effect and effect not in bid.effects:
            effects = (effect,)
        self._chose_effect = True
        known = [
            [(c.id, each.name) for each in c.conditions if each.known and each.harmful] for c in targets_of(state, bid)
        ]
        conditions = (bid.conditions or tuple(names[0] for names in known if names)) if "ignore" in effects else ()
        features = split_list(self.features.text()) if "feature" in effects else ()
        self._reshape(effects=effects, conditions=conditions, features=features)
        if effect == "feature" and effect in effects:
            self.features.setFocus()

    def present(self, bid: Bid) -> None:
        self.bid, state, kind = bid, self.desk.table.live, KINDS[bid.kind]
        self.targets.present(self._target_offers())
        self.effects.present(
            [choice(EFFECT_NAMES[e], e in bid.effects, partial(self._toggle_effect, e)) for e in kind.effects]
        )
        self.features.setVisible("feature" in bid.effects)
        self.conditions.present(self._condition_offers())
        own = (
            choice(name, True, partial(self._change, own_stunts=toggled(bid.own_stunts, name)))
            for name in bid.own_stunts
        )
        another = Offer(
            ChipLook("Your own…", "link", hint="Priced like the others; you apply its effect"), self._ask_for_own
        )
        self.stunts.present([*map(self._stunt_offer, kind.stunts), *own, another] if kind.stunts else [])
        area = state.area_of(bid.bidder.actor)
        matters = bid.kind in ("medicine", "diagnosis") and area is not None and state.areas[area].facilities
        self.care.present(
            [choice(c.capitalize(), c == bid.care, partial(self._change, care=c)) for c in CONDITION_KINDS if matters]
        )
        listeners = (
            [] if bid.kind != "rally" else audience(state, bid) if is_area_rally(bid) else targets_of(state, bid)
        )
        self.cut_off.present(
            [
                choice(c.name, c.id in bid.cut_off, partial(self._change, cut_off=toggled(bid.cut_off, c.id)))
                for c in listeners
            ]
        )
