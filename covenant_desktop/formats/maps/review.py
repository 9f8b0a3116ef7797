"""The FM's corrections to what was found. Each gives a new Found, so undoing one is going back to the old."""

import math
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import count

from covenant_desktop.formats.maps import geometry
from covenant_desktop.formats.maps.found import Found
from covenant_desktop.formats.maps.geometry import Shape
from rules_core.model.areas import Area, Link, LinkKind, bounds
from rules_core.model.cards import Id, Point
from rules_core.model.names import unique_name


class CannotDo(Exception):
    """The message says why, and what would work."""


def shape_of(area: Area) -> Shape:
    return area.outline, area.holes


def _fresh_ids(found: Found) -> Iterator[Id]:
    return count(min([*found.areas, *found.links, *found.off]) - 1, -1)


def switched(found: Found, ids: Collection[Id], on: bool) -> Found:
    """Of areas or links."""
    return replace(found, off=found.off.difference(ids) if on else found.off.union(ids))


def renamed(found: Found, area: Id, name: str, taken: Collection[str]) -> Found:
    if not name.strip():
        raise CannotDo("An area needs a name.")
    others = [other.name for other in found.areas.values() if other.id != area]
    changed = replace(found.areas[area], name=unique_name(name, [*others, *taken]))
    return replace(found, areas=found.areas | {area: changed})


def retyped(found: Found, link: Id, kind: LinkKind, hidden: bool) -> Found:
    return replace(found, links=found.links | {link: replace(found.links[link], kind=kind, hidden=hidden)})


def linked(found: Found, a: Id, b: Id) -> Found:
    """An open link, in the wall that they share or else midway between them."""
    shapes = [shape_of(found.areas[a]), shape_of(found.areas[b])]
    (ax, ay), (bx, by) = map(geometry.middle, shapes)
    at = next((point for *_, point in geometry.touching(shapes)), ((ax + bx) / 2, (ay + by) / 2))
    if any(link.at and math.dist(link.at, at) < 0.5 and {link.a, link.b} == {a, b} for link in found.links.values()):
        raise CannotDo("These two are linked there already. Click the link to change its kind.")
    link = Link(next(_fresh_ids(found)), a, b, at=at)
    return replace(found, links=found.links | {link.id: link}, off=found.off - {a, b})


def merged(found: Found, ids: Collection[Id]) -> Found:
    """The first gives its name. Links between them go, and their other links stay."""
    first, *rest = areas = [found.areas[area] for area in ids]
    shape = geometry.merge([shape_of(area) for area in areas])
    if shape is None:
        raise CannotDo("These areas are too far apart to merge. Select the ones between them too.")
    gone = {area.id for area in rest}
    notes = "\n".join(area.fm_notes for area in areas if area.fm_notes)
    whole = replace(first, outline=shape[0], holes=shape[1], fm_notes=notes)
    moved = (
        replace(link, a=first.id if link.a in gone else link.a, b=first.id if link.b in gone else link.b)
        for link in found.links.values()
    )
    return replace(
        found,
        areas={key: area for key, area in found.areas.items() if key not in gone} | {whole.id: whole},
        links={link.id: link for link in moved if link.a != link.b},
        off=found.off if found.off.issuperset(ids) else found.off - {first.id},
    )


def _in_pieces(found: Found, whole: Area, shapes: list[Shape], taken: Collection[str]) -> Found:
    """Each link goes to the piece that has its doorway, and the pieces are open to each other."""
    ids = _fresh_ids(found)
    names = [*taken, *(area.name for area in found.areas.values())]
    pieces = [replace(whole, outline=shapes[0][0], holes=shapes[0][1])]
    for outline, holes in shapes[1:]:
        names.append(unique_name(whole.name, names))
        pieces.append(Area(next(ids), whole.map, names[-1], outline, holes))

    def end(area: Id, at: Point | None) -> Id:
        return pieces[geometry.nearest(shapes, at)].id if area == whole.id and at else area

    links = [replace(link, a=end(link.a, link.at), b=end(link.b, link.at)) for link in found.links.values()]
    links += [Link(next(ids), pieces[a].id, pieces[b].id, at=at) for a, b, at in geometry.touching(shapes)]
    return replace(
        found,
        areas=found.areas | {piece.id: piece for piece in pieces},
        links={link.id: link for link in links},
        off=found.off | {piece.id for piece in pieces if whole.id in found.off},
    )


def cut(found: Found, p: Point, q: Point, taken: Collection[str], only: Collection[Id] = ()) -> Found:
    """Split the areas that the stroke crosses; candidates, only if it crosses no area that is on."""
    candidates = [area for area in found.areas.values() if area.id in found.off]
    for areas in [[found.areas[area] for area in only]] if only else [found.areas_on(), candidates]:
        result = found
        for area in areas:
            if len(shapes := geometry.split(shape_of(area), p, q)) > 1:
                result = _in_pieces(result, area, shapes, taken)
        if result is not found:
            return result
    raise CannotDo("That line splits nothing. Drag right across an area, from wall to wall.")


def halved(found: Found, area: Id, upright: bool, taken: Collection[str]) -> Found:
    """A cut down the middle, or across it: splitting without a mouse."""
    x, y, width, height = bounds(found.areas[area].outline)
    if upright:
        return cut(found, (x + width / 2, y), (x + width / 2, y + height), taken, [area])
    return cut(found, (x, y + height / 2), (x + width, y + height / 2), taken, [area])
