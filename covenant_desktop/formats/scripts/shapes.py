"""The set-up keys of a script, which are also the shape of exported cards and maps."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Base64Bytes, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from rules_core.model.areas import LinkKind, Terrain
from rules_core.model.cards import PARTY, ConditionKind, Cooldown, ItemForm, Way
from rules_core.model.damage import Tier
from rules_core.model.limits import MAX_AMOUNT, MAX_COVER, MAX_HEIGHT, MAX_NAME, MAX_SIZE, MIN_SIZE
from rules_core.model.names import one_line


class ScriptError(Exception):
    """The script cannot be used. The message names the place."""


def _not_blank(text: str) -> str:
    if not one_line(text):
        raise ValueError("a name cannot be blank")
    return one_line(text)


def _named(value: Any) -> Any:
    return {"name": value} if isinstance(value, str) else value


Name = Annotated[str, Field(max_length=MAX_NAME), AfterValidator(_not_blank)]
Count = Annotated[int, Field(ge=0, le=MAX_AMOUNT)]
Amount = Annotated[int, Field(ge=1, le=MAX_AMOUNT)]
Pair = Annotated[list[float], Field(min_length=2, max_length=2)]
Ring = Annotated[list[Pair], Field(min_length=3)]
OrName = BeforeValidator(_named)


class Shape(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False, defer_build=True)


def _keys(place: tuple[int | str, ...]) -> list[int | str]:
    """Without the names, such as 'list[str]', that pydantic gives the alternatives of a key."""
    return [part for part in place if isinstance(part, int) or not ("[" in part or part == "constrained-int")]


_PLAINER = {
    "extra_forbidden": "unknown key",
    "missing": "this key is required",
    "model_type": "this must be a JSON object",
    "int_type": "this must be a whole number",
}


def explain(error: ValidationError, where: str = "") -> ScriptError:
    """As 'steps[2].amount: ...', counting from 0 as JSON paths do."""
    faults = []
    for fault in error.errors()[:5]:
        path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in _keys(fault["loc"]))
        message = _PLAINER.get(fault["type"], fault["msg"].removeprefix("Value error, "))
        faults.append(f"{(where + path).lstrip('.') or 'the file'}: {message}")
    return ScriptError("; ".join(faults))


class HouseRulesShape(Shape):
    traits: Literal["advantage", "points"] = "advantage"
    ties: Literal["fail", "succeed"] = "fail"
    stunt_price: Literal["disadvantage"] | Count = "disadvantage"
    inspiring_effects: Annotated[int, Field(ge=2, le=3)] = 2
    treated_condition_hinders: bool = True
    taps_clear_at_scene_end: bool = False
    downtime_limit: Count | None = None
    hits: Literal["resistance", "subtract"] = "resistance"


class MapShape(Shape):
    name: Name


class AreaShape(Shape):
    name: Name
    map: Name | None = None
    facilities: list[str] = []
    hidden: bool = False
    outline: Ring | None = None
    holes: list[Ring] = []
    terrain: Terrain = "clear"
    height: Annotated[int, Field(ge=-MAX_HEIGHT, le=MAX_HEIGHT)] = 0
    fm_notes: str = ""


class LinkShape(Shape):
    a: Name
    b: Name
    kind: LinkKind = "open"
    one_way: bool = False
    hidden: bool = False
    at: Pair | None = None


class DamageShape(Shape):
    scene: Count = 0
    chapter: Count = 0
    long_term: Count = 0


class DrainShape(Shape):
    amount: Amount
    tier: Tier = "scene"


class ConditionShape(Shape):
    name: Name
    difficulty: Count
    remove_difficulty: Count | None = None
    kind: ConditionKind = "physical"
    known: bool = False
    ignored: bool = False
    disadvantages: Count = 0
    drain: DrainShape | None = None


class TraitShape(Shape):
    name: Name
    rating: Count = 1
    cooldown: Cooldown = "ready"


class UseShape(Shape):
    name: Name
    way: Way = "use"
    text: str = ""
    damage: Count | None = None
    tier: Tier | None = None


class WeaponShape(Shape):
    damage: Count
    tier: Tier = "scene"
    range: Count = 0
    type: str = ""
    blast: bool = False


class ArmourShape(Shape):
    protection: Count = 0
    types: list[str] = []
    cover: Annotated[int, Field(ge=0, le=MAX_COVER)] = 0


class AbilityShape(Shape):
    name: Name
    uses: list[UseShape] = []
    cooldown: Cooldown = "ready"


class TieShape(Shape):
    name: str = ""
    discipline: Count = 100


class CardShape(Shape):
    name: Name
    discipline: Amount
    area: Name | None = None
    holder: Name | None = None
    spot: Pair | None = None
    side: str = ""
    species: str = ""
    tech_level: Count | None = None
    size: Annotated[int, Field(ge=MIN_SIZE, le=MAX_SIZE)] | None = None
    hidden: bool = False
    numbers_shown: bool = False
    damage: DamageShape = Field(default_factory=DamageShape)
    conditions: list[ConditionShape] = []
    notes: str = ""
    fm_notes: str = ""
    picture: Annotated[Base64Bytes, Field(strict=False)] | None = None


class CharacterShape(CardShape):
    side: str = PARTY
    sapient: bool = True
    player: str = ""
    pronouns: str = ""
    benched: bool = False
    ties: list[TieShape] = []
    traits: list[Annotated[TraitShape, OrName]] = []
    abilities: list[Annotated[AbilityShape, OrName]] = []


class ItemShape(CardShape):
    form: ItemForm | None = None
    category: str = ""
    familiar_to: list[Name] = []
    features: list[str] = []
    weapon: WeaponShape | None = None
    armour: ArmourShape | None = None
    uses: list[UseShape] = []
    cooldown: Cooldown = "ready"


class CastShape(Shape):
    name: Name
    at: Name | None = None


class PlanShape(Shape):
    title: Name
    map: Name | None = None
    cast: list[Annotated[CastShape, OrName]] = []
    fm_notes: str = ""


class Additions(Shape):
    maps: list[Annotated[MapShape, OrName]] = []
    areas: list[AreaShape] = []
    links: list[LinkShape] = []
    characters: list[CharacterShape] = []
    items: list[ItemShape] = []
    scenes: list[PlanShape] = []


class Script(Additions):
    title: Name | None = None
    house_rules: HouseRulesShape | None = None
    steps: list[dict[str, Any]] = []
