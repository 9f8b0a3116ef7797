"""Holding a script's pictures and outlines to what the window would take."""

import io
import math
from itertools import pairwise
from typing import TYPE_CHECKING

from covenant_desktop.formats.reading import BadFile
from covenant_desktop.formats.scripts.allowance import Allowance
from covenant_desktop.formats.scripts.setup import outline_from
from covenant_desktop.formats.scripts.shapes import Additions, AreaShape, ScriptError
from covenant_desktop.late import late
from rules_core.model.areas import Outline, in_range
from rules_core.model.limits import MAX_COORDINATE

if TYPE_CHECKING:
    from covenant_desktop.formats import pictures
    from covenant_desktop.formats.maps import geometry
else:
    pictures = late("covenant_desktop.formats.pictures")
    geometry = late("covenant_desktop.formats.maps.geometry")

MAX_WRITTEN_CORNERS = 5_000  # of one area: finding a crossing can take the square of their number
_SLIVER = 1e-6  # radians


def _winds_once(outline: Outline) -> bool:
    """Whether it goes steadily round its middle, as most rooms do. Such a one is simple, with no need of shapely."""
    middle_x, middle_y = (sum(values) / len(outline) for values in zip(*outline, strict=True))
    bearings = [math.atan2(y - middle_y, x - middle_x) for x, y in (*outline, outline[0])]
    turns = [math.remainder(after - before, math.tau) for before, after in pairwise(bearings)]
    steady = all(_SLIVER < math.copysign(1, turns[0]) * turn < math.pi - _SLIVER for turn in turns)
    return steady and abs(sum(turns)) < 1.5 * math.tau and (middle_x, middle_y) not in outline


def _check_area(area: AreaShape, where: str) -> None:
    rings = {"outline": area.outline or []} | {f"holes[{index}]": hole for index, hole in enumerate(area.holes)}
    if sum(map(len, rings.values())) > MAX_WRITTEN_CORNERS:
        raise ScriptError(f"{where}: an area in a script may have up to {MAX_WRITTEN_CORNERS:,} corners")
    for key, ring in rings.items():
        outline = outline_from(ring)
        if not all(map(in_range, outline)):
            raise ScriptError(f"{where}.{key}: this must lie within {MAX_COORDINATE:,} squares of the origin")
        if outline and not _winds_once(outline) and not geometry.is_simple(outline):
            raise ScriptError(f"{where}.{key}: this must enclose some space, and not cross or touch itself")


def _portrait(content: bytes, where: str, allowance: Allowance) -> bytes:
    try:
        return pictures.shrink(
            io.BytesIO(content), pictures.PORTRAIT_SIDE, lambda *_: allowance.check_time(where)
        ).content
    except BadFile as error:
        raise ScriptError(f"{where}: {error}") from None


def vet(additions: Additions, prefix: str, allowance: Allowance) -> None:
    """Raises ScriptError. Each picture is exchanged for the portrait that the window would make of it."""
    for index, area in enumerate(additions.areas):
        allowance.check_time(f"{prefix}areas[{index}]")
        _check_area(area, f"{prefix}areas[{index}]")
    portraits: dict[bytes, bytes] = {}
    for key, cards in (("characters", additions.characters), ("items", additions.items)):
        for index, card in enumerate(cards):
            if card.picture:
                if card.picture not in portraits:
                    portraits[card.picture] = _portrait(card.picture, f"{prefix}{key}[{index}].picture", allowance)
                card.picture = portraits[card.picture]
