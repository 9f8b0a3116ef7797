"""The eight bids of the Healing chapter and the general bid, as one table."""

from dataclasses import dataclass
from typing import Literal

from rules_core.model.cards import CardType
from rules_core.model.commands import BidKind, Effect

Resolver = Literal["recharge", "identify", "remove", "boost", "general"]

BOOST_DIFFICULTY = 20


@dataclass(frozen=True)
class Stunt:
    name: str
    text: str
    repeatable: bool = False


STUNTS = {
    "surgery": Stunt("Surgery", "Heals chapter damage in place of scene damage."),
    "rebuild": Stunt("Rebuild", "Repairs chapter damage in place of scene damage."),
    "triage": Stunt("Triage", "One more target, who gets the whole bid.", repeatable=True),
    "mobile": Stunt("Mobile", "Reaches any area that is one move away."),
    "jury_rig": Stunt("Jury Rig", "Any bid clears all scene damage, but the item collapses when the scene ends."),
    "rapid": Stunt("Rapid", "One more condition; the hardest sets the difficulty.", repeatable=True),
    "inspiring": Stunt("Inspiring", "More than one effect, each of them different."),
    "area": Stunt("Area", "Every friend in one area, if everyone there can be reached by word."),
    "supercharge": Stunt("Supercharge", "One more effect.", repeatable=True),
}

EFFECT_NAMES: dict[Effect, str] = {
    "ignore": "Ignore a condition",
    "inspired": "Inspired",
    "overclocked": "Overclocked",
    "feature": "Add a feature",
    "recharge": "Recharge all scene damage",
}


@dataclass(frozen=True)
class Kind:
    key: BidKind
    name: str
    verb: str  # "Heal", on a button
    does: str  # "heals", in a sentence
    target: CardType | None
    section: str
    resolver: Resolver
    stunts: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()  # only suggestions
    effects: tuple[Effect, ...] = ()


# fmt: off
KINDS: dict[BidKind, Kind] = {kind.key: kind for kind in (
    Kind("medicine", "Medicine", "Heal", "heals", "character", "10.1", "recharge",
         ("surgery", "triage", "mobile"), ("Knowledge", "Medicine")),
    Kind("repair", "Repair", "Repair", "repairs", "item", "10.1", "recharge",
         ("rebuild", "triage", "mobile", "jury_rig"), ("Knowledge", "Repair")),
    Kind("diagnosis", "Diagnosis", "Diagnose", "diagnoses", "character", "10.2", "identify",
         ("triage", "mobile"), ("Diagnosis", "Knowledge", "Medicine")),
    Kind("debug", "Debug", "Debug", "debugs", "item", "10.2", "identify",
         ("triage", "mobile"), ("Debug", "Knowledge", "Repair")),
    Kind("treatment", "Treatment", "Treat", "treats", "character", "10.3", "remove",
         ("triage", "rapid", "mobile"), ("Knowledge", "Medicine", "Treatment")),
    Kind("overhaul", "Overhaul", "Overhaul", "overhauls", "item", "10.3", "remove",
         ("triage", "rapid", "mobile"), ("Debug", "Knowledge", "Overhaul")),
    Kind("rally", "Rally", "Rally", "rallies", "character", "10.4.1", "boost",
         ("inspiring", "area"), ("Influence", "Knowledge", "Rallying"), ("ignore", "inspired", "recharge")),
    Kind("overclock", "Overclock", "Overclock", "overclocks", "item", "10.4.2", "boost",
         ("triage", "mobile", "supercharge"), ("Knowledge", "Overclocking", "Repair"),
         ("ignore", "overclocked", "feature", "recharge")),
    Kind("general", "General", "Bid", "bids", None, "", "general"),
)}
# fmt: on
