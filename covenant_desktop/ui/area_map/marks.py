"""Marks on the FM's map what is selected and where players ask to go, with the names that the map has no room for."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import QMarginsF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen

from covenant_desktop.ui.area_map.picking import PickingBoard
from covenant_desktop.ui.area_map.spotlight import arrow_lines
from covenant_desktop.ui.canvas.painting import bowed, paint_arrow
from covenant_desktop.ui.canvas.token_painting import disc, paint_selection
from covenant_desktop.ui.widgets.theme import ink
from rules_core.model.cards import Id

_REACH = QMarginsF() + 20  # of an arrow's head


class Marks:
    """Places and paints what lies over the map's kept picture: the selection, asked routes and their names."""

    def __init__(self, board: PickingBoard) -> None:
        self._board, self._desk = board, board.desk
        self.labels: dict[Id, QRectF] = {}  # the box of each name, or link's mark, that is painted here
        self.arrows: list[QPainterPath] = []
        self.destinations: list[QPainterPath] = []
        self._placed_for: object = None

    def _boxes(self) -> Iterator[QRectF]:
        yield from self.labels.values()
        yield from (path.boundingRect() + _REACH for path in (*self.arrows, *self.destinations))

    def _place(self) -> None:
        board, desk, scene, view = self._board, self._desk, self._board.scene, self._board.view
        routes = desk.asked_routes if desk.table.past is None and not desk.staging else ()
        ends = [route[-1] for route in routes if route[-1] in scene.rooms]
        in_turn = desk.in_turn if board.in_play else None
        named = [*ends, *filter(None, [in_turn]), *desk.selection[:1]]
        if (basis := (scene, view, routes, named)) == self._placed_for:
            return
        self._placed_for = basis
        self.labels = {key: box for key in named if not (box := board.renderer.label_box(view, key)).isEmpty()}
        turns_name = self.labels.get(in_turn or 0)
        for key, box in self.labels.items():
            if turns_name and key != in_turn and key in scene.tokens and box.intersects(turns_name):
                above = turns_name.top() < board.centre_of(scene.tokens[key]).y()
                box.moveTop(turns_name.top() - box.height() if above else turns_name.bottom())
        lines = (line for route in routes for line in arrow_lines(desk.table.state, scene, view, pairwise(route)))
        self.arrows = [bowed(line.p1(), line.p2()) for line in lines]
        self.destinations = [view.map(scene.rooms[key].path) for key in ends]

    def refresh(self) -> None:
        """Asks for a repaint of the names and routes, where they were and where they now are."""
        were = list(self._boxes())
        self._place()
        for box in (*were, *self._boxes()):
            self._board.update(box.toAlignedRect())

    def paint(self, painter: QPainter) -> None:
        board, scene, view = self._board, self._board.scene, self._board.view
        self._place()
        for outline in self.destinations:
            painter.strokePath(outline, QPen(ink("warn"), 3))
        for arrow in self.arrows:
            paint_arrow(painter, arrow, "warn")
        painter.setPen(QPen(ink("text"), 2))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for thing in self._desk.selection:
            if token := scene.tokens.get(thing):
                paint_selection(painter, token.look, board.centre_of(token), token.pixels(view.m11()))
            elif room := scene.rooms.get(thing):
                painter.drawPath(view.map(room.path))
            elif passage := scene.passages.get(thing):
                painter.drawEllipse(disc(view.map(passage.line.center()), 14))
        for key, box in self.labels.items():
            board.renderer.paint_label(painter, view, key, box)
