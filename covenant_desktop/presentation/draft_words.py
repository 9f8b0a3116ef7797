"""Puts a draft of a character into words: the whole of a new one, or what it changes of a card."""

from collections.abc import Iterable
from typing import NamedTuple

from covenant_desktop.presentation.card_words import capitalised, dotted
from covenant_desktop.presentation.gear_words import gear_words, use_words
from rules_core.making.drafts import CharacterDraft, clashes, values_of
from rules_core.making.sheet_fields import FROM_THE_LIBRARY, Fields, Sheet, fields_of, kind_at, slots_in
from rules_core.model.cards import Card, Tie, Use
from rules_core.model.names import counted, one_line

_PLAIN = "Plain gear, with no numbers"
_FIELDS = {"text": "what it does", "way": "how it is spent", "player": "played by", "domain": "home domain"}


class Line(NamedTuple):
    heading: str
    text: str
    key: str = ""  # of a change that clashes
    clash: str = ""  # what the FM has done to the same field
    can_insist: bool = False


def _uses(uses: Iterable[Use]) -> list[str]:
    return [f"{use.name} ({use.way}){': ' if use_words(use) else ''}{use_words(use)}" for use in uses]


def item_words(item: Card) -> str:
    return dotted((gear_words(item.weapon, item.armour), *item.features, *_uses(item.uses)))


def sheet_lines(sheet: Sheet) -> list[Line]:
    card = sheet.card
    lines = [
        Line(
            "Who",
            "\n".join(
                filter(
                    None,
                    (dotted((card.species, card.pronouns, card.player and f"played by {card.player}")), card.notes),
                )
            ),
        ),
        Line("Ties", "\n".join(f"{tie.name or 'Not named yet'} · {tie.discipline}" for tie in card.ties)),
        Line("Traits", ", ".join(trait.name for trait in card.traits if not trait.due)),
        Line("Goals", "\n".join(f"{trait.name} · this {trait.due}" for trait in card.traits if trait.due)),
        *(Line(f"Ability: {each.name}", "\n".join(_uses(each.uses)) or "No uses yet") for each in card.abilities),
        *(Line(f"Gear: {item.name}", f"{item_words(item) or _PLAIN}\n{item.notes}".strip()) for item in sheet.gear),
    ]
    return [line for line in lines if line.text]


def unarmed_words(sheet: Sheet) -> str:
    """Says that a character has no weapon, if that is so. The rules give no gear to start with."""
    if any(item.weapon for item in sheet.gear):
        return ""
    return "None of this character's gear is a weapon." if sheet.gear else "This character has no weapon or other gear."


def _quoted(text: str) -> str:
    return f"“{one_line(text)}”" if text.strip() else "nothing"


def _new_entry(path: str, values: Fields) -> str:
    """Words all that is in a new entry, since nothing may reach a card unseen."""
    inside = (key for key in values if key.startswith(f"{path}/") and key.count("/") % 2 == 0)
    words = [_advantages(values[key]) if key.endswith("advantages") else one_line(values[key]) for key in inside]
    if values[path].startswith(FROM_THE_LIBRARY):
        words.append(f"the library's {values[path].removeprefix(FROM_THE_LIBRARY)}")
    if path.startswith("ties/"):
        words.append(f"{Tie().discipline} more Discipline")
    return dotted(words) or "Not named yet"


def _advantages(number: str) -> str:
    return counted(int(number), "advantage") if int(number) else ""


def _change(key: str, draft: CharacterDraft, base: Fields, values: Fields) -> tuple[str, str]:
    (was, now), (holder, _, last) = draft.changes[key], key.rpartition("/")
    if key == "picture":
        return "Picture", "A new one" if now else "None"
    if key.count("/") % 2:
        noun, owner = kind_at(holder).noun, base.get(f"{holder.rpartition('/')[0]}/name")
        what = f"{noun} of {owner}" if owner else noun
        if now:
            return f"New {what}", _new_entry(key, values)
        return f"{capitalised(what)} to drop", base.get(f"{key}/name") or "Not named"
    owner = holder and (base.get(f"{holder}/name") or kind_at(holder.rpartition("/")[0]).noun)
    field = _FIELDS.get(last, last)
    return capitalised(f"{owner}: {field}" if owner else field), f"From {_quoted(was)} to {_quoted(now)}"


def change_lines(draft: CharacterDraft, sheet: Sheet) -> list[Line]:
    """Words each change that a draft would make to a card as it is now, and each clash."""
    base, values, clashing = fields_of(sheet), values_of(draft, sheet), clashes(draft, sheet)
    lines, ties = [], dict(zip(slots_in(base, "ties"), sheet.card.ties, strict=True))
    for key, change in draft.changes.items():
        if any(key.startswith(f"{other}/") for other in draft.changes) or change.now == base.get(key, ""):
            continue
        line = Line(*_change(key, draft, base, values))
        if key in ties:
            line = line._replace(text=f"{line.text} · {ties[key].gives} less Discipline")
        if key in clashing:
            mine = clashing[key]
            clash = (
                "changed it"
                if ("/" in key and key.count("/") % 2) or key == "picture"
                else f"made it {_quoted(mine or '')}"
            )
            clash = "renamed or removed it" if mine is None else clash
            line = line._replace(key=key, clash=f"Meanwhile you have {clash}.", can_insist=mine is not None)
        lines.append(line)
    return lines
