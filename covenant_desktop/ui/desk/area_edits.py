"""The FM's changes to a map, each as one undoable action. shapely is loaded only when one needs it."""

from dataclasses import replace

from covenant_desktop.ui.desk.desk import Desk
from rules_core.model.areas import Area, AreaMap, Link, Outline, bounds, rectangle
from rules_core.model.cards import Id, Place, Point
from rules_core.model.commands import Command, Move
from rules_core.model.game_time import PlannedScene
from rules_core.model.names import listed
from rules_core.model.state import State
from rules_core.prepare.commands import NEW, Add, Batch, Delete, Edit


def new_map(desk: Desk) -> None:
    if outcome := desk.table.do(Add(maps=(AreaMap(NEW, "Map 1"),))):
        desk.look_at(outcome.created[0])
        desk.select(outcome.created)


def add_area(desk: Desk, outline: Outline) -> None:
    """With no map on show, on a new one."""
    maps = () if desk.map_id is not None else (AreaMap(NEW - 1, "Map 1"),)
    area = Area(NEW, desk.map_id or NEW - 1, "Area 1", outline)
    if outcome := desk.table.do(Add(maps=maps, areas=(area,))):
        desk.look_at(outcome.state.areas[outcome.created[-1]].map)
        desk.select(outcome.created[-1:])
        desk.focus_asked.emit("name")


def add_area_beside(desk: Desk) -> None:
    """For the keyboard: the first free place on a grid of plain rooms."""
    taken = [bounds(area.outline) for area in desk.table.state.areas_on(desk.map_id)]
    places = ((index % 3 * 13.0, index // 3 * 10.0) for index in range(30_000))
    x, y = next(
        (x, y)
        for x, y in places
        if not any(a < x + 10 and x < a + w and b < y + 7 and y < b + h for a, b, w, h in taken)
    )
    add_area(desk, rectangle(x, y, 10.0, 7.0))


def link_areas(desk: Desk, a: Id, b: Id) -> None:
    if outcome := desk.table.do(Add(links=(Link(NEW, a, b),))):
        desk.select(outcome.created)


def shifted(outline: Outline, by: Point) -> Outline:
    return tuple((round(x + by[0], 3), round(y + by[1], 3)) for x, y in outline)


def move_areas(desk: Desk, ids: tuple[Id, ...], by: Point) -> None:
    state = desk.table.state
    commands = [
        Edit(replace(area, outline=shifted(area.outline, by), holes=tuple(shifted(hole, by) for hole in area.holes)))
        for area in (state.areas[area_id] for area_id in ids)
    ]
    for link in state.links.values():
        if link.at and (moved := (link.a in ids) + (link.b in ids)):
            commands.append(Edit(replace(link, at=shifted((link.at,), by)[0] if moved == 2 else None)))
    desk.table.do(Batch(f"Move {listed(state.areas[area_id].name for area_id in ids)}", tuple(commands), brief=True))


def stretch_area(desk: Desk, area_id: Id, by: Point) -> None:
    """For the keyboard: so much wider and taller, from its top left."""
    area = desk.table.state.areas[area_id]
    x, y, width, height = bounds(area.outline)
    across, down = max(1.0, width + by[0]) / width, max(1.0, height + by[1]) / height

    def stretched(outline: Outline) -> Outline:
        return tuple((round(x + (px - x) * across, 3), round(y + (py - y) * down, 3)) for px, py in outline)

    outline, holes = stretched(area.outline), tuple(map(stretched, area.holes))
    desk.table.edit(Area, area_id, lambda area: replace(area, outline=outline, holes=holes))


def halve_area(desk: Desk, area_id: Id, side_by_side: bool) -> None:
    x, y, width, height = bounds(desk.table.state.areas[area_id].outline)
    if side_by_side:
        split_area(desk, area_id, (x + width / 2, y - 1), (x + width / 2, y + height + 1))
    else:
        split_area(desk, area_id, (x - 1, y + height / 2), (x + width + 1, y + height / 2))


def check_outline(desk: Desk, outline: Outline) -> bool:
    from covenant_desktop.formats.maps.geometry import is_simple

    sound = len(outline) >= 3 and is_simple(outline)
    if not sound:
        desk.said.emit("An outline needs three corners or more, and cannot cross itself.")
    return sound


def _spot_on_map(area: Area, spot: Point | None) -> Point | None:
    x, y, _, _ = bounds(area.outline)
    return None if spot is None else (x + spot[0], y + spot[1])


def split_area(desk: Desk, area_id: Id, start: Point, end: Point) -> None:
    """The largest piece stays the area. The others are new, open to it, and take the doors and tokens in them."""
    from covenant_desktop.formats.maps import geometry

    state = desk.table.state
    area = state.areas[area_id]
    pieces = geometry.split((area.outline, area.holes), start, end)
    if len(pieces) < 2:
        desk.said.emit("Drag the cut right across the area.")
        return
    ids = [area.id, *range(state.next_id, state.next_id + len(pieces) - 1)]
    parts = [replace(area, id=NEW - n, outline=outline, holes=holes) for n, (outline, holes) in enumerate(pieces)]
    openings = tuple(Link(NEW, area.id, part.id) for part in parts[1:])
    commands: list[Command] = [Edit(replace(parts[0], id=area.id)), Add(areas=tuple(parts[1:]), links=openings)]
    for link in state.links.values():
        if area.id in (link.a, link.b):
            x, y, width, height = bounds(state.areas[link.b if link.a == area.id else link.a].outline)
            piece = ids[geometry.nearest(pieces, link.at or (x + width / 2, y + height / 2))]
            commands.append(Edit(replace(link, a=piece) if link.a == area.id else replace(link, b=piece)))
    for card in state.cards.values():
        if card.place.area == area.id and (spot := _spot_on_map(area, card.place.spot)):
            commands.append(Move(((card.id, Place(ids[geometry.nearest(pieces, spot)])),)))
    desk.table.do(Batch(f"Split {area.name}", tuple(commands), brief=True))


def _recast(plan: PlannedScene, gone: set[Id], into: Id) -> PlannedScene:
    return replace(
        plan, cast=tuple(replace(m, start=Place(into)) if m.start and m.start.area in gone else m for m in plan.cast)
    )


def _merging(state: State, kept: Area, others: list[Area]) -> list[Command]:
    gone = {area.id for area in others}
    commands: list[Command] = []
    for link in state.links.values():
        a, b = (kept.id if end in gone else end for end in (link.a, link.b))
        if a != b and (a, b) != (link.a, link.b):
            commands.append(Edit(replace(link, a=a, b=b)))
    if moves := tuple((card.id, Place(kept.id)) for card in state.cards.values() if card.place.area in gone):
        commands.append(Move(moves))
    return [*commands, *(Edit(_recast(plan, gone, kept.id)) for plan in state.plans.values()), Delete(tuple(gone))]


def merge_areas(desk: Desk, ids: tuple[Id, ...]) -> None:
    """Into the first. It is hidden if any of them was, so that merging reveals nothing."""
    from covenant_desktop.formats.maps.geometry import merge

    state = desk.table.state
    first, *others = areas = [state.areas[area_id] for area_id in ids]
    shape = merge([(area.outline, area.holes) for area in areas])
    if shape is None:
        desk.said.emit("Those areas are too far apart to merge. Move them together first.")
        return
    whole = replace(
        first,
        outline=shape[0],
        holes=shape[1],
        facilities=tuple(dict.fromkeys(facility for area in areas for facility in area.facilities)),
        fm_notes="\n\n".join(dict.fromkeys(area.fm_notes for area in areas if area.fm_notes)),
        hidden=any(area.hidden for area in areas),
    )
    desk.table.do(
        Batch(
            f"Merge {listed(area.name for area in others)} into {first.name}",
            (Edit(whole), *_merging(state, first, others)),
            brief=True,
        )
    )


def unlinked_neighbours(state: State, map_id: Id | None) -> list[Link]:
    """A link for each two areas that touch and have none."""
    areas = state.areas_on(map_id)
    if len(areas) < 2:
        return []
    from covenant_desktop.formats.maps.geometry import touching

    linked = {frozenset((link.a, link.b)) for link in state.links.values()}
    pairs = ((areas[i].id, areas[j].id, at) for i, j, at in touching([(area.outline, area.holes) for area in areas]))
    return [Link(NEW, a, b, at=at) for a, b, at in pairs if frozenset((a, b)) not in linked]


def link_touching(desk: Desk) -> None:
    if links := unlinked_neighbours(desk.table.state, desk.map_id):
        desk.table.do(Add(links=tuple(links)))
    else:
        desk.said.emit("Every two areas that touch are linked already.")
