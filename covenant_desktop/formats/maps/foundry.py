"""A scene of Foundry VTT, from version 0.7 on, or Dungeon Alchemist's export of one."""

import math
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import unquote

from pydantic import Field

from covenant_desktop.formats.maps.collage import Layer, collage
from covenant_desktop.formats.maps.found import Found
from covenant_desktop.formats.maps.geometry import Segment
from covenant_desktop.formats.maps.layout import Layout, Many
from covenant_desktop.formats.maps.limits import MAX_DOORWAYS, MAX_TILES, MAX_WALLS, check_limit
from covenant_desktop.formats.maps.rooms import NO_WALLS, Doorway, find_rooms
from covenant_desktop.formats.reading import BadFile, Progress, part_of, title_of
from rules_core.model.areas import Box, bounds
from rules_core.model.cards import Point
from rules_core.model.limits import MAX_COORDINATE

Pixels = Annotated[float, Field(ge=-(10**8), le=10**8)]
Size = Annotated[float, Field(ge=1, le=10**8)]
Scale = Annotated[float, Field(ge=-100, le=100)]

_HEX_ROWS, _HEX_COLUMNS = (2, 3), (4, 5)
_SECRET = _LOCKED = 2  # of `door`, and of `ds`
_WINDOWS = (30, 40)  # sight that depends on distance


class _Wall(Layout):
    c: tuple[Pixels, Pixels, Pixels, Pixels]
    move: int | None = 1
    sense: int | None = 1  # until version 0.8
    sight: int | None = None
    door: int | None = 0
    ds: int | None = 0
    levels: Many[str] | None = None


class _Texture(Layout):
    src: str | None = None
    offsetX: Pixels | None = None
    offsetY: Pixels | None = None
    scaleX: Scale = 1
    scaleY: Scale = 1


class _Tile(Layout):
    x: Pixels = 0
    y: Pixels = 0
    width: Pixels = 0
    height: Pixels = 0
    rotation: Pixels = 0
    img: str | None = None  # until version 9
    texture: _Texture = _Texture()
    z: float | None = None
    sort: float | None = None
    hidden: bool = False
    overhead: bool = False
    elevation: float | None = None
    levels: Many[str] | None = None


class _Grid(Layout):
    size: Size = 100
    type: int = 1


class _Level(Layout):
    id: str = Field("", alias="_id")
    name: str = ""
    background: _Texture | None = None


class _CoreFlags(Layout):
    legacyHex: bool = False


class _Flags(Layout):
    core: _CoreFlags = _CoreFlags()


class _Scene(Layout):
    name: str | None = None
    width: Size
    height: Size
    padding: Annotated[float, Field(ge=0, le=1)] = 0.25
    grid: _Grid | Size = _Grid()
    gridType: int = 1
    shiftX: Pixels | None = None
    shiftY: Pixels | None = None
    img: str | None = None
    background: _Texture | None = None
    foregroundElevation: float | None = None
    levels: Many[_Level] | None = None
    walls: Many[_Wall] | None = None
    tiles: Many[_Tile] | None = None
    flags: _Flags | None = None

    @property
    def cells(self) -> _Grid:
        return self.grid if isinstance(self.grid, _Grid) else _Grid(size=self.grid, type=self.gridType)

    def origin(self) -> Point:
        """Where the scene's own rectangle starts, in the padded pixels that walls and tiles are given in."""
        size, kind = self.cells.size, 1 if self.flags and self.flags.core.legacyHex else self.cells.type
        across, down = (size * math.sqrt(3) / 2 if kind in hexes else size for hexes in (_HEX_COLUMNS, _HEX_ROWS))
        # Multiplied by the reciprocal, as Foundry does: dividing rounds otherwise, and may be a whole cell out.
        columns = math.ceil(self.padding * self.width * (1 / across))
        rows = math.ceil(self.padding * self.height * (1 / down))
        x = columns * across + (size / 2 if kind in _HEX_ROWS and rows % 2 else 0)
        y = rows * down + (size / 2 if kind in _HEX_COLUMNS and columns % 2 else 0)
        background = self.background or _Texture()
        return x - (background.offsetX or self.shiftX or 0), y - (background.offsetY or self.shiftY or 0)

    def on_first_level(self, thing: _Wall | _Tile) -> bool:
        return not self.levels or not thing.levels or self.levels[0].id in thing.levels


def _file_name(source: str) -> str:
    return unquote(source.partition("?")[0])


def _layers(scene: _Scene, whole: Box) -> list[Layer]:
    """From the bottom up. A hidden tile is a secret, and one overhead is a roof that would cover the rooms."""
    size, (left, top) = scene.cells.size, scene.origin()
    background = scene.levels[0].background if scene.levels else scene.background
    source = (background and background.src) or scene.img
    layers = [Layer(_file_name(source), whole)] if source else []
    roofs = scene.foregroundElevation or math.inf
    for tile in sorted(scene.tiles or [], key=lambda tile: (tile.elevation or 0, tile.sort or tile.z or 0)):
        source = tile.texture.src or tile.img
        width, height = tile.width * tile.texture.scaleX / size, tile.height * tile.texture.scaleY / size
        shown = not (tile.hidden or tile.overhead or (tile.elevation or 0) >= roofs) and scene.on_first_level(tile)
        if source and shown and min(abs(width), abs(height)) >= 0.01:
            x, y = (tile.x + abs(tile.width) / 2 - left) / size, (tile.y + abs(tile.height) / 2 - top) / size
            box = x - abs(width) / 2, y - abs(height) / 2, abs(width), abs(height)
            layers.append(Layer(_file_name(source), box, tile.rotation, (width < 0, height < 0)))
    check_limit(len(layers), MAX_TILES, "tiles")
    return layers


def _doorway(wall: _Wall, ends: Segment) -> Doorway | None:
    """None for a plain wall."""
    if wall.door:
        return Doorway("locked" if wall.ds == _LOCKED else "door", ends, hidden=wall.door == _SECRET)
    if wall.move == 0:
        return Doorway("open", ends)  # a curtain
    return Doorway("window", ends) if wall.sight in _WINDOWS or _is_clear(wall) else None


def _is_clear(wall: _Wall) -> bool:
    return (wall.sense if wall.sight is None else wall.sight) == 0


def read_foundry(raw: dict[str, Any], path: Path, progress: Progress) -> Found:
    progress("Reading the walls", 0.1)
    scene = _Scene.read(raw, "Foundry")
    raw.clear()
    check_limit(len(scene.walls or []), MAX_WALLS, "pieces of wall")
    size, (left, top) = scene.cells.size, scene.origin()
    whole = 0.0, 0.0, scene.width / size, scene.height / size
    if min(whole[2:]) < 0.1:
        raise BadFile("This Foundry scene is less than a tenth of one of its own squares across.")
    walls: list[Segment] = []
    doorways: list[Doorway] = []
    for wall in filter(scene.on_first_level, scene.walls or []):
        ax, ay, bx, by = wall.c
        ends = ((ax - left) / size, (ay - top) / size), ((bx - left) / size, (by - top) / size)
        if wall.move == 0 and _is_clear(wall) and not wall.door:
            continue  # it stops only light or sound
        if doorway := _doorway(wall, ends):
            doorways.append(doorway)
        else:
            walls.append(ends)
    check_limit(len(doorways), MAX_DOORWAYS, "doors and windows")
    layers = _layers(scene, whole)
    # Walls may lie in the padding.
    frame = bounds((whole[:2], whole[2:], *(end for ends in (*walls, *(way.ends for way in doorways)) for end in ends)))
    reach = max(abs(value) for box in (frame, *(layer.box for layer in layers)) for value in box)
    check_limit(math.ceil(reach), MAX_COORDINATE // 2, "squares from end to end")
    art = collage(layers, frame, path.parent, part_of(progress, 0.2, 0.6))
    name = title_of(scene.name or "", title_of(path.stem))
    found = find_rooms(name, walls, doorways, frame, part_of(progress, 0.6, 1))
    remarks = [] if walls or doorways else [NO_WALLS]
    if scene.levels and scene.levels[1:]:
        remarks.append(f"Only the first of its {len(scene.levels)} levels is imported.")
    return replace(
        found,
        picture=art.picture,
        picture_box=art.box or whole,
        sources=art.sources,
        lacking=art.lacking,
        remarks=tuple(remarks),
    )
