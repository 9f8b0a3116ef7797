"""Makes the FM's changes to a map, each as one undoable action. shapely is loaded only when one needs it."""

from collections.abc import Sequence
from dataclasses import replace

from covenant_desktop.controller.campaign import asset_id
from covenant_desktop.controller.jobs import spawn
from covenant_desktop.controller.players.map_picture_cache import turned_picture
from covenant_desktop.formats.maps.late_tools import area_tools
from covenant_desktop.presentation.map_looks import extent
from covenant_desktop.presentation.squares import in_metres
from covenant_desktop.ui.desk.desk import Desk
from rules_core.model.areas import Area, AreaMap, Box, Floor, Link, Outline, bounds, rectangle
from rules_core.model.cards import Id, Point
from rules_core.model.commands import ShowMap
from rules_core.model.floors import floor_shown
from rules_core.model.names import counted, listed
from rules_core.model.outcome import Outcome
from rules_core.model.state import State
from rules_core.players.sight import has_unseen_picture
from rules_core.prepare.adding import first_map_unplayed
from rules_core.prepare.commands import NEW, Add, Batch, Edit, MergeAreas, SplitArea, TurnMap


def add_to_the_maps(desk: Desk, add: Add, pictures: Sequence[bytes] = ()) -> Outcome | None:
    """Adds a map or an area. Play moves to a campaign's first map, but not while players could watch it being drawn."""
    unseen = first_map_unplayed(desk.table.live, add) if desk.is_watched() else None
    outcome = desk.table.do(unseen or add, pictures=pictures)
    if outcome and unseen:
        desk.said.emit("The players do not see this map until you click Play here.")
    return outcome


def new_map(desk: Desk) -> None:
    if outcome := add_to_the_maps(desk, Add(maps=(AreaMap(NEW, "Map 1"),))):
        desk.look_at(outcome.created[0])
        desk.select(outcome.created)


def _usual_floor(desk: Desk) -> Floor:
    """Gives the floor that was last chosen, if the map on show has it, or else that of the map's newest area."""
    state = desk.table.state
    newest_first = sorted(state.areas_on(desk.map_id), key=lambda area: -area.id)
    floors = [floor for area in newest_first if (floor := floor_shown(state.maps[area.map], area))]
    last = desk.last_floors.get(desk.map_id)
    return last if last and last in floors else next(iter(floors), "deck")


def lay_floor(desk: Desk, ids: Sequence[Id], floor: Floor) -> None:
    areas = [desk.table.state.areas[key] for key in ids]
    desk.last_floors |= {area.map: floor for area in areas}
    if changed := [area for area in areas if area.floor != floor]:
        what = counted(len(changed), "area") if changed[1:] else changed[0].name
        edits = tuple(Edit(replace(area, floor=floor)) for area in changed)
        desk.table.do(Batch(f"Change the floor of {what}", edits, brief=True))


def add_area(desk: Desk, outline: Outline) -> None:
    """Adds an area to the map on show or, with none on show, to a new one."""
    maps = () if desk.map_id is not None else (AreaMap(NEW - 1, "Map 1"),)
    area = Area(NEW, desk.map_id or NEW - 1, "Area 1", outline)
    floored = replace(area, floor=_usual_floor(desk))
    if maps or floor_shown(desk.table.state.maps[area.map], floored):
        area = floored
    if outcome := add_to_the_maps(desk, Add(maps=maps, areas=(area,))):
        desk.look_at(outcome.state.areas[outcome.created[-1]].map)
        desk.select(outcome.created[-1:])
        desk.focus_asked.emit("name")


def add_area_beside(desk: Desk) -> None:
    """Adds an area without the mouse, at the first free place on a grid of plain rooms."""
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
    """Makes an area so much wider and taller, from its top left. It is for the keyboard."""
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
    sound = len(outline) >= 3 and area_tools.is_simple(outline)
    if not sound:
        desk.said.emit("An outline needs three corners or more, and cannot cross itself.")
    return sound


def split_area(desk: Desk, area_id: Id, start: Point, end: Point) -> None:
    area = desk.table.state.areas[area_id]
    desk.table.do(SplitArea(area_id, tuple(area_tools.split((area.outline, area.holes), start, end))))


def _picture_in_pieces(area_map: AreaMap, box: Box, divider: "area_tools.Divider") -> Add:
    whole = rectangle(*box), ()
    pieces, borders = divider.divide(whole) or ((whole,), ())
    areas = tuple(Area(NEW - n, area_map.id, f"Area {n + 1}", *piece) for n, piece in enumerate(pieces))
    return Add(areas=areas, links=tuple(Link(NEW - len(areas), NEW - a, NEW - b, at=at) for a, b, at in borders))


def divide_areas(desk: Desk, ids: tuple[Id, ...] = ()) -> None:
    """Divides areas into pieces of about 10 m. With no `ids`: all on the map on show, or its picture if it has none."""
    state = desk.table.state
    areas = [state.areas[area] for area in ids] or state.areas_on(desk.map_id)
    area_map = state.maps[areas[0].map if areas else desk.map_id or 0]
    doors = [link.at for link in state.links.values() if link.at and state.areas[link.a].map == area_map.id]
    divider = area_tools.Divider(area_map.square_cm, doors)
    try:
        if not areas and area_map.picture_box:
            desk.table.do(_picture_in_pieces(area_map, area_map.picture_box, divider))
            return
        splits = [SplitArea(area.id, *cut) for area in areas if (cut := divider.divide((area.outline, area.holes)))]
    except area_tools.TooBig as reason:
        desk.said.emit(str(reason))
        return
    if splits:
        what = counted(len(splits), "area") if splits[1:] else state.areas[splits[0].area].name
        desk.table.do(Batch(f"Divide {what}", tuple(splits), brief=True))
    else:
        square = in_metres(area_map.square_cm)
        desk.said.emit(f"Nothing is over 15 m across, at {square} m to a square. The map's panel sets that size.")


def put_picture(desk: Desk, box: Box) -> None:
    x, y, width, height = (round(value, 3) for value in box)
    desk.table.edit(AreaMap, desk.map_id or 0, lambda old: replace(old, picture_box=(x, y, width, height)))


def nudge_picture(desk: Desk, box: Box, way: Point, stretching: bool) -> None:
    """Moves or stretches the picture by a tenth of a square. It is for the keyboard."""
    (x, y, width, height), dx, dy = box, way[0] / 10, way[1] / 10
    stretched = x, y, max(0.5, width + dx), max(0.5, height + dy)
    put_picture(desk, stretched if stretching else (x + dx, y + dy, width, height))


def is_tall(state: State, map_id: Id) -> bool:
    """Says whether a map is so much taller than wide that a screen would show it larger if it were turned."""
    area_map = state.maps[map_id]
    box = extent((area.outline for area in state.areas_on(map_id)), area_map.picture_box if area_map.picture else None)
    return box is not None and box[3] > 1.25 * box[2]


def turn_map(desk: Desk, map_id: Id) -> None:
    """Turns a map a quarter clockwise. Its picture is turned on another thread, and play goes on meanwhile."""
    table, campaign = desk.table, desk.table.campaign
    picture = table.live.maps[map_id].picture

    async def with_picture(content: bytes) -> None:
        turned = await turned_picture(content)
        if table.campaign is not campaign or map_id not in table.live.maps:
            return
        if table.live.maps[map_id].picture != picture:  # as after a second click
            turn_map(desk, map_id)
        elif turned:
            table.do(TurnMap(map_id, asset_id(turned), picture), pictures=[turned])
        else:
            desk.said.emit("The map was not turned, as its picture cannot be read. Choose another, or remove it.")

    if picture is None:
        table.do(TurnMap(map_id))
    else:
        desk.said.emit("Turning the picture…")
        spawn(with_picture(table.picture(picture) or b""))


def show_picture(desk: Desk, map_id: Id | None) -> None:
    """Shows players all of the picture of a map that has no areas, and moves play there."""
    state = desk.table.live
    if has_unseen_picture(state, map_id):
        shown = Edit(replace(state.maps[map_id or 0], picture_shown=True))
        moved = () if map_id == state.clock.live_map else (ShowMap(map_id),)
        desk.table.do(Batch("Show the picture to the players", (shown, *moved)))
    elif state.areas_on(map_id):
        desk.said.emit(
            "This map has areas, so players see only those. To show more of it, press R and draw an area there."
        )


def merge_areas(desk: Desk, ids: tuple[Id, ...]) -> None:
    areas = desk.table.state.areas
    if shape := area_tools.merge([(areas[area].outline, areas[area].holes) for area in ids]):
        desk.table.do(MergeAreas(ids, shape))
    else:
        desk.said.emit("Those areas are too far apart to merge. Move them together first.")


def unlinked_neighbours(state: State, map_id: Id | None) -> list[Link]:
    """Gives a link for each two areas that touch and have none."""
    areas = state.areas_on(map_id)
    if len(areas) < 2:
        return []
    linked = {frozenset((link.a, link.b)) for link in state.links.values()}
    pairs = (
        (areas[i].id, areas[j].id, at)
        for i, j, at in area_tools.touching([(area.outline, area.holes) for area in areas])
    )
    return [Link(NEW, a, b, at=at) for a, b, at in pairs if frozenset((a, b)) not in linked]


def link_touching(desk: Desk) -> None:
    if links := unlinked_neighbours(desk.table.state, desk.map_id):
        desk.table.do(Add(links=tuple(links)))
    else:
        desk.said.emit("Every two areas that touch are linked already.")
