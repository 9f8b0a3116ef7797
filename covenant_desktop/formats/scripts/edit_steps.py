"""The steps that change what is on the table: adding, editing, hiding and deleting."""

from dataclasses import replace
from typing import Annotated, Any

from covenant_desktop.formats.scripts.context import Context, Step
from covenant_desktop.formats.scripts.setup import additions, uses_from
from covenant_desktop.formats.scripts.shapes import (
    AbilityShape,
    Additions,
    Amount,
    Count,
    HouseRulesShape,
    Name,
    OrName,
    ScriptError,
    TieShape,
    TraitShape,
    UseShape,
)
from rules_core.model import commands
from rules_core.model.areas import LinkKind
from rules_core.model.cards import Ability, ItemForm, Tie, Trait
from rules_core.model.commands import Command
from rules_core.prepare.commands import Batch, CopyCard, Delete, Edit, EditSettings

_CHARACTER_KEYS = {"sapient", "player", "pronouns", "ties", "traits", "abilities"}
_ITEM_KEYS = {"form", "category", "familiar_to", "features", "uses"}


def _given(step: Step, *but: str) -> dict[str, Any]:
    """The keys that the script wrote. A key that it leaves out changes nothing, whatever its default here."""
    return {key: getattr(step, key) for key in sorted(step.model_fields_set - {"do", "allow", *but})}


class AddStep(Step, Additions):
    def command(self, at: Context) -> Command:
        try:
            return additions(self, at.state)
        except ScriptError as error:
            raise ScriptError(f"{at.where}.{error}") from None


class EditCardStep(Step):
    who: Name
    name: Name = ""
    discipline: Amount = 1
    side: str = ""
    species: str = ""
    tech_level: Count | None = None
    notes: str = ""
    fm_notes: str = ""
    sapient: bool = True
    player: str = ""
    pronouns: str = ""
    ties: list[TieShape] = []
    traits: list[Annotated[TraitShape, OrName]] = []
    abilities: list[Annotated[AbilityShape, OrName]] = []
    form: ItemForm = "gear"
    category: str = ""
    familiar_to: list[Name] = []
    features: list[str] = []
    uses: list[UseShape] = []

    def command(self, at: Context) -> Command:
        card, given = at.state.cards[at.card(self.who, "who")], _given(self, "who")
        if foreign := sorted(given.keys() & (_ITEM_KEYS if card.is_character else _CHARACTER_KEYS)):
            raise at.fault(foreign[0], f"{card.name} is {card.word('a character', 'an item')}, and has no such key")
        lists = {
            "ties": tuple(Tie(tie.name, tie.discipline) for tie in self.ties),
            "traits": tuple(Trait(t.name, t.rating, t.cooldown) for t in self.traits),
            "abilities": tuple(Ability(a.name, uses_from(a.uses), a.cooldown) for a in self.abilities),
            "familiar_to": at.cards(self.familiar_to, "familiar_to"),
            "features": tuple(self.features),
            "uses": uses_from(self.uses),
        }
        changes: dict[str, Any] = {key: lists.get(key, value) for key, value in given.items()}
        return Edit(replace(card, **changes))


class EditAreaStep(Step):
    area: Name
    name: Name = ""
    facilities: list[str] = []
    fm_notes: str = ""

    def command(self, at: Context) -> Command:
        changes = _given(self, "area")
        if "facilities" in changes:
            changes["facilities"] = tuple(self.facilities)
        return Edit(replace(at.state.areas[at.area(self.area, "area")], **changes))


class EditLinkStep(Step):
    a: Name
    b: Name
    kind: LinkKind = "open"
    one_way: bool = False

    def command(self, at: Context) -> Command:
        a, b = at.area(self.a, "a"), at.area(self.b, "b")
        changes: dict[str, Any] = _given(self, "a", "b") | ({"a": a, "b": b} if self.one_way else {})
        edits = tuple(Edit(replace(at.state.links[link], **changes)) for link in at.links(a, b, "b"))
        return edits[0] if len(edits) == 1 else Batch(f"Edit the links between {self.a} and {self.b}", edits)


class CardStep(Step):
    who: Name

    def command(self, at: Context) -> Command:
        card = at.state.cards[at.card(self.who, "who")]
        by_step: dict[str, Command] = {
            "bring_back": commands.BringBack(card.id),
            "bench": Edit(replace(card, benched=True)),
            "unbench": Edit(replace(card, benched=False)),
            "show_numbers": Edit(replace(card, numbers_shown=True)),
            "hide_numbers": Edit(replace(card, numbers_shown=False)),
        }
        return by_step[self.do]


class CopyStep(Step):
    who: Name
    count: Amount = 1

    def command(self, at: Context) -> Command:
        return CopyCard(at.card(self.who, "who"), self.count)


class ThingStep(Step):
    what: Name
    to: Name | None = None  # with it, the links between two areas

    def command(self, at: Context) -> Command:
        found = at.names.card_or_area(self.what, f"{at.where}.what")
        ids = (found,) if self.to is None else at.links(found, at.area(self.to, "to"), "to")
        return Delete(ids) if self.do == "delete" else commands.SetHidden(ids, self.do == "hide")


class HouseRulesStep(Step, HouseRulesShape):
    def command(self, at: Context) -> Command:
        return EditSettings(replace(at.state.settings, house_rules=replace(at.state.rules, **_given(self))))


EDIT_STEPS: dict[str, type[Step]] = {
    **dict.fromkeys(("bring_back", "bench", "unbench", "show_numbers", "hide_numbers"), CardStep),
    **dict.fromkeys(("hide", "reveal", "delete"), ThingStep),
    "add": AddStep,
    "copy": CopyStep,
    "edit_card": EditCardStep,
    "edit_area": EditAreaStep,
    "edit_link": EditLinkStep,
    "house_rules": HouseRulesStep,
}
