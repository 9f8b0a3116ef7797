"""A script's set-up as one command."""

import math
from collections.abc import Iterable
from dataclasses import replace
from itertools import count
from typing import Any

from covenant_desktop.controller.campaign import asset_id
from covenant_desktop.formats.scripts.shapes import (
    Additions,
    CardShape,
    CharacterShape,
    ConditionShape,
    ItemShape,
    Script,
    ScriptError,
    UseShape,
)
from rules_core.model.areas import Area, AreaMap, Link, Outline, bounds, rectangle
from rules_core.model.cards import (
    ITEM_FORMS,
    Ability,
    Armour,
    Card,
    Condition,
    Drain,
    Id,
    Place,
    Tie,
    Trait,
    Use,
    Weapon,
)
from rules_core.model.commands import Command
from rules_core.model.damage import Damage
from rules_core.model.game_time import CastMember, PlannedScene
from rules_core.model.names import fold
from rules_core.model.state import Settings, State
from rules_core.prepare.commands import Add, Batch, EditSettings

_AREA_SIZE = (10, 7)
_AREA_GAP = 3


class Names:
    """Looks up the names that a script uses."""

    def __init__(self, state: State) -> None:
        self.cards = {fold(card.name): card.id for card in state.cards.values()}
        self.areas = {fold(area.name): area.id for area in state.areas.values()}
        self.maps = {fold(area_map.name): area_map.id for area_map in state.maps.values()}

    @staticmethod
    def _find(ids: dict[str, Id], name: str, noun: str, where: str) -> Id:
        if fold(name) not in ids:
            raise ScriptError(f"{where}: there is no {noun} called {name!r}")
        return ids[fold(name)]

    def card(self, name: str, where: str) -> Id:
        return self._find(self.cards, name, "card", where)

    def area(self, name: str, where: str) -> Id:
        return self._find(self.areas, name, "area", where)

    def map(self, name: str, where: str) -> Id:
        return self._find(self.maps, name, "map", where)

    def card_or_area(self, name: str, where: str) -> Id:
        return self._find(self.cards | self.areas, name, "area or card", where)

    def place(self, name: str | None, where: str) -> Place:
        if name is None:
            return Place()
        found = self.card_or_area(name, where)
        return Place(area=found) if fold(name) in self.areas else Place(holder=found)


def condition_from(shape: ConditionShape) -> Condition:
    removal = shape.difficulty if shape.remove_difficulty is None else shape.remove_difficulty
    drain = Drain(shape.drain.amount, shape.drain.tier) if shape.drain else None
    return Condition(
        shape.name, shape.difficulty, removal, shape.kind, shape.known, shape.ignored, shape.disadvantages, drain
    )


def uses_from(shapes: Iterable[UseShape]) -> tuple[Use, ...]:
    return tuple(Use(use.name, use.way, use.text, use.damage, use.tier) for use in shapes)


def _outline(points: list[list[float]]) -> Outline:
    return tuple((float(x), float(y)) for x, y in points)


def _card(shape: CardShape, names: Names, where: str) -> Card:
    if shape.area is not None and shape.holder is not None:
        raise ScriptError(f"{where}: give an area or a holder, not both")
    damage = Damage(**shape.damage.model_dump())
    if damage.total > shape.discipline:
        raise ScriptError(f"{where}.damage: {damage.total} in all is more than the Discipline of {shape.discipline}")
    own: dict[str, Any] = {}
    if isinstance(shape, CharacterShape):
        own = shape.model_dump(include={"sapient", "player", "pronouns", "benched"}) | {
            "ties": tuple(Tie(tie.name, tie.discipline) for tie in shape.ties),
            "traits": tuple(Trait(t.name, t.rating, t.cooldown) for t in shape.traits),
            "abilities": tuple(Ability(a.name, uses_from(a.uses), a.cooldown) for a in shape.abilities),
        }
    elif isinstance(shape, ItemShape):
        armour = shape.armour
        usual = "weapon" if shape.weapon else "armour" if armour else "gear"
        own = shape.model_dump(include={"category", "cooldown"}) | {
            "weapon": shape.weapon and Weapon(**shape.weapon.model_dump()),
            "armour": armour and Armour(armour.protection, tuple(armour.types), armour.cover),
            "form": shape.form or (fold(shape.category) if fold(shape.category) in ITEM_FORMS else usual),
            "familiar_to": tuple(names.card(name, f"{where}.familiar_to") for name in shape.familiar_to),
            "features": tuple(shape.features),
            "uses": uses_from(shape.uses),
        }
    plain = {"name", "discipline", "side", "species", "tech_level", "hidden", "numbers_shown", "notes", "fm_notes"}
    return Card(
        id=names.card(shape.name, where),
        type="character" if isinstance(shape, CharacterShape) else "item",
        place=Place(
            None if shape.area is None else names.area(shape.area, f"{where}.area"),
            None if shape.holder is None else names.card(shape.holder, f"{where}.holder"),
            _outline([shape.spot])[0] if shape.spot else None,
        ),
        damage=damage,
        conditions=tuple(map(condition_from, shape.conditions)),
        picture=asset_id(shape.picture) if shape.picture else None,
        **shape.model_dump(include={*plain, "size"}),
        **own,
    )


def _laid_out(areas: list[Area], links: list[Link], state: State) -> list[Area]:
    """Areas without an outline go on a grid below the others, each as near as may be to one that it is linked to."""
    neighbours: dict[Id, list[Id]] = {}
    for link in links:
        neighbours.setdefault(link.a, []).append(link.b)
        neighbours.setdefault(link.b, []).append(link.a)
    cells: dict[Id, tuple[int, int]] = {}
    taken: set[tuple[int, int]] = set()
    loose = [area for area in areas if not area.outline]
    columns = math.isqrt(len(loose)) + 1
    for area in loose:
        x, y = next((cells[other] for other in neighbours.get(area.id, ()) if other in cells), (columns // 2, 1))
        grid = ((column, row) for row in range(columns + 1) for column in range(columns) if (column, row) not in taken)
        cells[area.id] = min(grid, key=lambda cell: math.dist(cell, (x, y)))
        taken.add(cells[area.id])
    drawn = [bounds(area.outline) for area in (*state.areas.values(), *areas) if area.outline]
    top = max((y + height + _AREA_GAP for _, y, _, height in drawn), default=0.0)
    width, height = map(float, _AREA_SIZE)

    def outline(column: int, row: int) -> Outline:
        return rectangle(column * (width + _AREA_GAP), top + row * (height + _AREA_GAP), width, height)

    return [area if area.outline else replace(area, outline=outline(*cells[area.id])) for area in areas]


def additions(script: Additions, state: State) -> Add:
    names, provisional = Names(state), count(-1, -1)
    groups = {"maps": names.maps, "areas": names.areas, "characters": names.cards, "items": names.cards}
    for key, ids in groups.items():
        for index, shape in enumerate(getattr(script, key)):
            if any(fold(shape.name) in taken for taken in ([ids] if key == "maps" else [names.areas, names.cards])):
                raise ScriptError(f"{key}[{index}].name: {shape.name!r} is taken; names are unique in a campaign")
            ids[fold(shape.name)] = next(provisional)
    maps = [AreaMap(names.map(shape.name, "maps"), shape.name) for shape in script.maps]
    if script.areas and not names.maps:
        maps.append(AreaMap(next(provisional), "Map"))
    usual_map = maps[0].id if maps else state.clock.live_map or next(iter(state.maps), 0)
    areas = [
        Area(
            names.area(shape.name, "areas"),
            usual_map if shape.map is None else names.map(shape.map, f"areas[{index}].map"),
            shape.name,
            _outline(shape.outline or []),
            tuple(map(_outline, shape.holes)),
            tuple(shape.facilities),
            shape.hidden,
            shape.fm_notes,
            shape.terrain,
            shape.height,
        )
        for index, shape in enumerate(script.areas)
    ]
    links = [
        Link(
            next(provisional),
            names.area(shape.a, f"links[{index}].a"),
            names.area(shape.b, f"links[{index}].b"),
            shape.kind,
            shape.one_way,
            shape.hidden,
            _outline([shape.at])[0] if shape.at else None,
        )
        for index, shape in enumerate(script.links)
    ]
    cards = [
        _card(shape, names, f"{key}[{index}]")
        for key in ("characters", "items")
        for index, shape in enumerate(getattr(script, key))
    ]
    plans = [
        PlannedScene(
            next(provisional),
            shape.title,
            map=None if shape.map is None else names.map(shape.map, f"scenes[{index}].map"),
            cast=tuple(
                CastMember(
                    names.card(member.name, f"scenes[{index}].cast"),
                    None if member.at is None else names.place(member.at, f"scenes[{index}].cast"),
                )
                for member in shape.cast
            ),
            fm_notes=shape.fm_notes,
        )
        for index, shape in enumerate(script.scenes)
    ]
    return Add(tuple(maps), tuple(_laid_out(areas, links, state)), tuple(links), tuple(cards), tuple(plans))


def set_up(script: Script, state: State) -> Command | None:
    """None if the script sets nothing up."""
    commands: list[Command] = []
    switches = script.house_rules.model_dump(exclude_unset=True) if script.house_rules else {}
    settings = Settings(script.title or state.settings.title, replace(state.rules, **switches))
    if settings != state.settings:
        commands.append(EditSettings(settings))
    if (added := additions(script, state)) != Add():
        commands.append(added)
    return Batch("Set up the table", tuple(commands)) if commands else None


def pictures_in(script: Additions) -> list[bytes]:
    return [shape.picture for shape in (*script.characters, *script.items) if shape.picture]
