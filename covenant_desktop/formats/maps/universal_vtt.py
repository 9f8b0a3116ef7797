"""Universal VTT (.dd2vtt, .df2vtt, .uvtt), as Dungeondraft, Dungeon Alchemist and others export it."""

import binascii
import io
from dataclasses import replace
from itertools import pairwise
from pathlib import Path, PureWindowsPath
from typing import Any

from covenant_desktop.formats.maps.found import Found
from covenant_desktop.formats.maps.layout import Layout, Length, Spot
from covenant_desktop.formats.maps.rooms import Doorway, find_rooms
from covenant_desktop.formats.pictures import BACKGROUND_SIDE, read_picture, shrink
from covenant_desktop.formats.reading import BadFile, Picture, Progress, title_of
from rules_core.model.cards import Point

MAX_WALLS = 200_000  # straight pieces and portals
_LONGEST_PATH = 1024


class _Size(Layout):
    x: Length
    y: Length


class _Resolution(Layout):
    map_origin: Spot = Spot(x=0, y=0)
    map_size: _Size


class _Portal(Layout):
    bounds: tuple[Spot, Spot]
    closed: bool = True


class _File(Layout):
    resolution: _Resolution
    line_of_sight: list[list[Spot]] | None = None
    objects_line_of_sight: list[list[Spot]] | None = None
    portals: list[_Portal] | None = None
    image: str | None = None


def _picture(image: str, path: Path, progress: Progress) -> Picture | None:
    if len(image) < _LONGEST_PATH and "." in image:  # base64 has no full stops
        # Only beside the map: a file from a stranger must not pull in pictures from elsewhere on the disk.
        name = PureWindowsPath(image).name
        beside = next((other for other in path.parent.iterdir() if other.name == name), None)
        return read_picture(beside, BACKGROUND_SIDE, progress) if beside else None
    try:
        content = binascii.a2b_base64(image)
    except ValueError:
        raise BadFile("The picture inside the file is cut short or damaged: it is not base64.") from None
    return shrink(io.BytesIO(content), BACKGROUND_SIDE, progress)


def read_universal_vtt(raw: Any, path: Path, progress: Progress) -> Found:
    file = _File.read(raw, "Universal VTT")
    origin, size = file.resolution.map_origin, file.resolution.map_size

    def placed(spot: Spot) -> Point:
        return spot.x - origin.x, spot.y - origin.y

    # Objects are furniture, unless the exporter has put every wall among them.
    lines = file.line_of_sight or file.objects_line_of_sight or []
    walls = [wall for line in lines for wall in pairwise(map(placed, line))]
    portals = [
        Doorway("door" if portal.closed else "window", (placed(portal.bounds[0]), placed(portal.bounds[1])))
        for portal in file.portals or []
    ]
    if (pieces := len(walls) + len(portals)) > MAX_WALLS:
        raise BadFile(f"The map has {pieces:,} pieces of wall, over the limit of {MAX_WALLS:,}.")
    picture = _picture(file.image, path, progress) if file.image else None
    progress("Finding areas and links")
    found = find_rooms(title_of(path.stem), walls, portals, size.x, size.y)
    remarks = [] if walls else ["The file has no walls, so the map is one area. Split it as you need."]
    if picture is None:
        missing = f"Its picture, {title_of(file.image)}, is not beside the file." if file.image else ""
        remarks.append(f"{missing or 'The file has no picture.'} You can drop one on the map afterwards.")
        # The box is kept, so that the picture lines up when it comes.
        return replace(found, picture_box=(0.0, 0.0, size.x, size.y), remarks=tuple(remarks))
    box = 0.0, 0.0, size.x, round(size.x * picture.height / picture.width, 3)
    return replace(found, picture=picture.content, picture_box=box, remarks=tuple(remarks))
