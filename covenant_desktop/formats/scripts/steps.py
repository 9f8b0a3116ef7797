"""The steps of a script, each with the command that it stands for."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError

from covenant_desktop.formats.scripts.context import Context, Step
from covenant_desktop.formats.scripts.edit_steps import EDIT_STEPS
from covenant_desktop.formats.scripts.setup import condition_from
from covenant_desktop.formats.scripts.shapes import (
    Amount,
    ConditionShape,
    Count,
    DamageShape,
    Name,
    Pair,
    ScriptError,
    Shape,
    explain,
)
from rules_core.bids.kinds import STUNTS
from rules_core.bids.modifiers import RALLY_LINES, TABLE_LINES, TOOL_LINES
from rules_core.model import commands
from rules_core.model.cards import Condition, ConditionKind, Way
from rules_core.model.commands import BidKind, Command, Effect
from rules_core.model.damage import Damage, Tier
from rules_core.model.names import fold

Targets = Annotated[list[Name], Field(min_length=1)]

_STUNT_KEYS = {fold(name): key for key, stunt in STUNTS.items() for name in (key, stunt.name)}


class BidderShape(Shape):
    actor: Name
    amount: Amount
    traits: list[Name] = []
    using: Name | None = None
    advantages: Count = 0
    disadvantages: Count = 0
    untick: list[str] = []
    tick: list[str] = []
    cost: Count | None = None

    def bidder(self, at: Context, prefix: str = "") -> commands.Bidder:
        actor = at.state.cards[at.card(self.actor, f"{prefix}actor")]
        for name in self.traits:
            if not actor.trait(name):
                raise at.fault(f"{prefix}traits", f"{actor.name} has no trait called {name!r}")
        judged = [*TOOL_LINES, *RALLY_LINES]
        for key, lines, known in (("untick", self.untick, [*TABLE_LINES, *judged]), ("tick", self.tick, judged)):
            for line in lines:
                if key == "untick" and line.startswith("hindered:"):
                    at.condition(line.removeprefix("hindered:"), prefix + key)
                elif line not in known:
                    raise at.fault(prefix + key, f"{line!r} is not one of {', '.join(known)}")
        added = (("The FM's advantage", self.advantages), ("The FM's disadvantage", -self.disadvantages))
        return commands.Bidder(
            actor.id,
            self.amount,
            tuple(self.traits),
            None if self.using is None else at.card(self.using, f"{prefix}using"),
            tuple(commands.Extra(name, weight) for name, weight in added if weight),
            tuple(self.untick),
            tuple(self.tick),
            self.cost,
        )


class BidStep(Step, BidderShape):
    kind: BidKind
    targets: list[Name] = []
    stunts: list[Name] = []
    own_stunts: list[Name] = []
    care: ConditionKind = "physical"
    conditions: dict[str, list[Name]] = {}
    effects: list[Effect] = []
    features: list[Name] = []
    area: Name | None = None
    cut_off: list[Name] = []
    name: str = ""
    difficulty: Count | None = None
    outcome: bool | None = None

    def command(self, at: Context) -> Command:
        if self.difficulty is not None and self.kind != "general":
            raise at.fault("difficulty", "only a general bid takes one")
        targets = at.cards(self.targets, "targets")
        for name in self.conditions:
            if at.card(name, "conditions") not in targets and "area" not in map(fold, self.stunts):
                raise at.fault("conditions", f"{name!r} is not one of the targets")
        return commands.Bid(
            self.kind,
            self.bidder(at),
            targets,
            tuple(_STUNT_KEYS.get(fold(stunt), stunt) for stunt in self.stunts),
            tuple(self.own_stunts),
            self.care,
            tuple(
                (at.card(target, "conditions"), at.condition(name, "conditions"))
                for target, names in self.conditions.items()
                for name in names
            ),
            tuple(self.effects),
            tuple(self.features),
            None if self.area is None else at.area(self.area, "area"),
            at.cards(self.cut_off, "cut_off"),
            self.name,
            self.difficulty,
            self.outcome,
        )


class InflictShape(ConditionShape):
    difficulty: Literal[0] = 0
    remove_difficulty: None = None


class OpposedStep(Step):
    attacker: BidderShape
    defender: BidderShape
    inflicts: InflictShape | None = None
    name: str = ""
    outcome: bool | None = None

    def command(self, at: Context) -> Command:
        sides = self.attacker.bidder(at, "attacker."), self.defender.bidder(at, "defender.")
        return commands.OpposedBid(
            *sides, condition_from(self.inflicts) if self.inflicts else None, self.name, self.outcome
        )


class StartSceneStep(Step):
    order: list[Name | list[Name]] | None = None
    title: str = ""
    plan: Name | None = None

    def command(self, at: Context) -> Command:
        plans = {fold(plan.title): plan.id for plan in reversed(at.state.waiting_plans())}
        if self.plan is not None and fold(self.plan) not in plans:
            raise at.fault("plan", f"there is no planned scene called {self.plan!r}")
        order = None if self.order is None else at.order(self.order)
        return commands.StartScene(order, self.title, plans.get(fold(self.plan or "")))


class RenameSceneStep(Step):
    title: str

    def command(self, at: Context) -> Command:
        return commands.RenameScene(self.title)


class EndStep(Step):
    skip: list[str] = []

    def command(self, at: Context) -> Command:
        unit: Any = self.do.removeprefix("end_")
        return commands.End(unit, tuple(self.skip))


class SetOrderStep(Step):
    order: list[Name | list[Name]]

    def command(self, at: Context) -> Command:
        return commands.SetOrder(at.order(self.order))


class MoveStep(Step):
    who: Name | Targets
    to: Name | None
    spot: Pair | None = None

    def command(self, at: Context) -> Command:
        place = at.names.place(self.to, f"{at.where}.to")
        if self.spot is not None:
            place = replace(place, spot=(float(self.spot[0]), float(self.spot[1])))
        return commands.Move(tuple((who, place) for who in at.cards(self.who, "who")))


class DamageStep(Step):
    targets: Targets
    amount: Amount
    tier: Tier = "scene"
    source: Name | None = None

    def command(self, at: Context) -> Command:
        source = None if self.source is None else at.card(self.source, "source")
        return commands.DealDamage(at.cards(self.targets, "targets"), self.amount, self.tier, source)


class AddConditionStep(Step):
    target: Name | Targets
    condition: ConditionShape

    def command(self, at: Context) -> Command:
        return commands.AddCondition(at.cards(self.target, "target"), condition_from(self.condition))


class ConditionStep(Step):
    target: Name
    name: Name

    def command(self, at: Context) -> Command:
        card, name = at.state.cards[at.card(self.target, "target")], at.condition(self.name, "name")
        revealed = replace(card.condition(name) or Condition(name), known=True)
        return commands.EditCondition(card.id, name, revealed if self.do == "reveal_condition" else None)


class EditConditionStep(ConditionStep):
    condition: ConditionShape

    def command(self, at: Context) -> Command:
        target, name = at.card(self.target, "target"), at.condition(self.name, "name")
        return commands.EditCondition(target, name, condition_from(self.condition))


class ReadyStep(Step):
    who: Name
    what: Name

    def command(self, at: Context) -> Command:
        who = at.card(self.who, "who")
        return commands.MakeReady(who, at.spendable(who, self.what))


class SpendStep(ReadyStep):
    how: Way
    use: str = ""

    def command(self, at: Context) -> Command:
        who = at.card(self.who, "who")
        return commands.Spend(who, at.spendable(who, self.what), self.how, self.use)


class CorrectStep(Step):
    target: Name
    damage: DamageShape

    def command(self, at: Context) -> Command:
        card = at.state.cards[at.card(self.target, "target")]
        damage: Damage = replace(card.damage, **self.damage.model_dump(exclude_unset=True))
        return commands.CorrectDamage(card.id, damage)


class DowntimeStep(Step):
    who: Name
    name: Name

    def command(self, at: Context) -> Command:
        return commands.TakeDowntime(at.card(self.who, "who"), self.name)


class ShowMapStep(Step):
    map: Name | None

    def command(self, at: Context) -> Command:
        return commands.ShowMap(None if self.map is None else at.names.map(self.map, f"{at.where}.map"))


class RestoreStep(Step):
    back: Amount


STEPS: dict[str, type[Step]] = {
    **dict.fromkeys(("next_turn", "start_chapter", "undo", "redo", "show"), Step),
    **dict.fromkeys(("end_scene", "end_chapter", "end_story"), EndStep),
    **dict.fromkeys(("reveal_condition", "remove_condition"), ConditionStep),
    **EDIT_STEPS,
    "bid": BidStep,
    "opposed": OpposedStep,
    "start_scene": StartSceneStep,
    "rename_scene": RenameSceneStep,
    "set_order": SetOrderStep,
    "move": MoveStep,
    "damage": DamageStep,
    "add_condition": AddConditionStep,
    "edit_condition": EditConditionStep,
    "spend": SpendStep,
    "ready": ReadyStep,
    "correct": CorrectStep,
    "downtime": DowntimeStep,
    "show_map": ShowMapStep,
    "restore": RestoreStep,
}


def read_step(raw: dict[str, Any], where: str) -> Step:
    do = raw.get("do")
    if not isinstance(do, str) or do not in STEPS:
        raise ScriptError(
            f"{where}.do: {'this must be' if do is None else f'{do!r} is not'} one of {', '.join(sorted(STEPS))}"
        )
    try:
        return STEPS[do].model_validate(raw)
    except ValidationError as error:
        raise explain(error, where) from None
