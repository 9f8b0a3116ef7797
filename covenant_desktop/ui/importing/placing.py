"""Puts an imported picture behind a map, or on a card."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from covenant_desktop.controller.campaign import asset_id
from covenant_desktop.formats.reading import Picture
from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.edits.area_edits import add_to_the_maps, show_picture
from covenant_desktop.ui.edits.planning import set_backdrop
from rules_core.model.areas import Area, AreaMap, Box, bounds
from rules_core.model.cards import Card, Id
from rules_core.prepare.commands import NEW, Add

USUAL_WIDTH = 40.0  # squares


def fitted(picture: Picture, old: Box | None, areas: Iterable[Area]) -> Box:
    """Gives the least box of the picture's proportions that covers the map's areas."""
    aspect = picture.width / picture.height
    # A new edition of the same picture stays lined up with the areas that were drawn over the old.
    if old and abs(old[2] / old[3] / aspect - 1) < 0.01:
        return old
    corners = tuple(corner for area in areas for corner in area.outline)
    if not corners:
        return 0.0, 0.0, USUAL_WIDTH, USUAL_WIDTH / aspect
    x, y, width, height = bounds(corners)
    across = max(width, height * aspect)
    return x - (across - width) / 2, y - (across / aspect - height) / 2, across, across / aspect


def place_background(desk: Desk, map_id: Id | None, name: str, picture: Picture) -> None:
    """Puts a picture behind a map: a new one if there is none, or if it was deleted while the picture was read."""
    table, asset = desk.table, asset_id(picture.content)
    if map_id is not None and map_id in table.state.maps:
        box = fitted(picture, table.state.maps[map_id].picture_box, table.state.areas_on(map_id))
        if table.edit(AreaMap, map_id, lambda old: replace(old, picture=asset, picture_box=box), [picture.content]):
            desk.select([map_id])
            desk.said.emit(
                f"{table.state.maps[map_id].name} has a new background. Press Shift+E to drag and stretch it."
            )
        return
    new_map = AreaMap(NEW, name, asset, fitted(picture, None, ()))
    if outcome := add_to_the_maps(desk, Add(maps=(new_map,)), [picture.content]):
        desk.look_at(outcome.created[0])
        if desk.task is None:
            desk.select(outcome.created)
        desk.offered.emit(
            "The picture is a new map. Players see only its areas: draw them, or press Shift+X to divide all of it.",
            "Show them all of it",
            partial(show_picture, desk, outcome.created[0]),
        )


def place_backdrop(desk: Desk, plan: Id | None, name: str, picture: Picture) -> None:
    """Puts a picture behind the stage, and offers to make a map of it instead."""
    if not set_backdrop(desk, plan, picture.content):
        return
    placed = desk.table.live

    def as_a_map() -> None:
        if desk.table.live is placed:
            desk.table.undo()
        place_background(desk, None, name, picture)

    desk.offered.emit("The picture is the backdrop.", "Make it a map instead", as_a_map)


def place_portrait(desk: Desk, card_id: Id, picture: Picture) -> None:
    if card_id in desk.table.state.cards:
        desk.table.edit(
            Card, card_id, lambda card: replace(card, picture=asset_id(picture.content), crop=None), [picture.content]
        )
    else:
        desk.said.emit("The card is gone, so its picture was not imported.")
