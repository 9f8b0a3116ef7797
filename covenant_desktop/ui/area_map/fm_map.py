"""Lets the FM select, drag and draw on the map."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QMargins, QMarginsF, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPainterPath,
    QPen,
    QWheelEvent,
)
from PySide6.QtWidgets import QToolTip

from covenant_desktop.controller.campaign import Changes
from covenant_desktop.presentation.card_words import summary
from covenant_desktop.presentation.fm_looks import FmLooks
from covenant_desktop.presentation.map_looks import TRAY, MapLook
from covenant_desktop.ui.area_map import gestures
from covenant_desktop.ui.area_map.cover_button import cover_button, paint_cover_button
from covenant_desktop.ui.area_map.gestures import DrawPolygon, Gesture, Tool
from covenant_desktop.ui.area_map.marks import Marks
from covenant_desktop.ui.area_map.picking import PickingBoard
from covenant_desktop.ui.area_map.picture_gesture import FitPicture, paint_frame
from covenant_desktop.ui.area_map.spotlight import Spotlight, arrow_lines
from covenant_desktop.ui.canvas.painting import bowed, paint_arrow
from covenant_desktop.ui.canvas.scene import MapScene
from covenant_desktop.ui.canvas.token_painting import disc, paint_handle
from covenant_desktop.ui.desk.desk import Desk, MapHighlights
from covenant_desktop.ui.drags import CardDrags, Purpose
from covenant_desktop.ui.edits import area_edits, menus
from covenant_desktop.ui.widgets.buttons import ENTER, pop_up
from covenant_desktop.ui.widgets.drag_guard import DragGuard, has_dragged
from covenant_desktop.ui.widgets.text import tip
from covenant_desktop.ui.widgets.theme import ink
from rules_core.model.cards import Id
from rules_core.model.commands import SetUnexplored
from rules_core.prepare import staging

_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_FEW = 12
_ADDING = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier


class FmMap(PickingBoard):
    tool_changed = Signal()
    pointed_at = Signal(object)  # a point, by a double click on the floor

    def __init__(self, desk: Desk, drags: CardDrags) -> None:
        super().__init__(desk, drags)
        self.gesture: Gesture | None = None
        self.spotlight, self.marks, self._looks = Spotlight(self), Marks(self), FmLooks()
        self.renderer.handles = True
        self.in_party = lambda key: key in desk.table.state.cards and desk.table.state.in_party(int(key))
        self.margins = QMarginsF(18, 56, 18, 16)
        self._pressed: tuple[QPoint, Callable[[], object]] | None = None  # and what a drag from there starts
        self._hovered: Id | None = None
        self._selected = desk.selection
        self._arrows_painted: list[QPainterPath] = []
        self._tabbed_to = False
        self._live_scene: MapScene | None = None  # kept during a plan, so that its tokens come back where they stood
        self._guard = DragGuard(self, self.cancel)
        self.setAccessibleName("Map")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setMinimumSize(340, 150)
        drags.add_zone(self, self.spot_at)
        drags.highlights_changed.connect(self._show_highlights)
        desk.highlights_changed.connect(self._show_highlights)
        desk.table.changed.connect(self._refresh)
        desk.table.opened.connect(self._show_map)
        desk.map_changed.connect(self._show_map)
        desk.staging_changed.connect(self._follow_staging)
        desk.selection_changed.connect(self._show_selection)
        desk.routes_changed.connect(self.marks.refresh)
        desk.actor_changed.connect(self.marks.refresh)
        desk.located.connect(self._locate)
        self._show_map()

    def look(self) -> MapLook:
        """Gives what the map should show. While the FM draws, the stage and the cards off the map are left out."""
        state = self.desk.table.state
        if self.desk.staging:
            state = staging.staged(state, state.plans[self.desk.staging])
        look = self._looks.look(state, self.desk.map_id)
        if self.tool == "play":
            return look
        return look._replace(areas=tuple(area for area in look.areas if area.key != TRAY), stage=None)

    def _present(self, animate: bool = False) -> None:
        desk, clock = self.desk, self.desk.table.state.clock
        preparing = self.tool != "play" or desk.staging or desk.map_id != clock.live_map
        self.in_play = clock.phase == "scene" and not preparing
        self.present(self.look(), animate)
        self.marks.refresh()

    def is_held(self) -> bool:
        return bool(self.drags.active or self.gesture or self._pressed or self.desk.open_bid)

    def _refresh(self, changes: Changes) -> None:
        if not changes.elsewhere:
            self.cancel()
        if self.desk.table.past is not None and self.tool != "play":
            self.use("play")
        self._present(animate=self.desk.table.past is None)
        if self.desk.highlights != MapHighlights() or self.drags.active:
            self._show_highlights()
        self._update_around([*self._selected, self._hovered])

    def _follow_staging(self) -> None:
        self.drags.cancel()
        self.renderer.handles = self.tool == "play" and not self.desk.staging
        if self.desk.staging:
            self._live_scene = self._live_scene or self.scene
            if self.tool != "play":  # a drawing tool hides the cast
                self.use("play")
        elif self._live_scene:
            if bool(self._live_scene.look.stage) == bool(self.scene.look.stage):
                self.renderer.scene = self._live_scene
            self._live_scene = None
        self._present()
        if self.fitted:
            self.fit()
        self.repaint_all()

    def _show_map(self) -> None:
        drawing = self.tool != "play" and not self.scene.look.picture and not self.scene.rooms.keys() - {TRAY}
        self.cancel()
        self.stays_whole = False
        self._present()
        self._show_highlights()
        # The first area, drawn on an empty table, makes a map: the view stays as the FM drew on it.
        if not (drawing and len(self.scene.rooms.keys() - {TRAY}) == 1):
            self.fit()
            self.fitted = self.tool == "play"

    @property
    def highlights(self) -> MapHighlights:
        """Gives the highlights of a drag, or else of the open bid. The past has none."""
        if self.drags.highlights != MapHighlights():
            return self.drags.highlights
        return self.desk.highlights if self.desk.table.past is None else MapHighlights()

    def _show_highlights(self) -> None:
        self.spotlight.light(None if self.scene.look.stage else self.highlights.lit)
        for arrow in (*self._arrows_painted, *self._arrows()):
            self.update(arrow.boundingRect().toAlignedRect() + (QMargins() + 20))

    def _arrows(self) -> list[QPainterPath]:
        lines = arrow_lines(self.desk.table.state, self.scene, self.view, self.highlights.arrows)
        return [bowed(line.p1(), line.p2()) for line in lines]

    def _show_selection(self) -> None:
        was, self._selected = self._selected, self.desk.selection
        self._update_around([*was, *self._selected])
        self.marks.refresh()

    def _update_around(self, things: Sequence[Id | None]) -> None:
        """Asks for a repaint of what `paint_over` draws on these tokens, areas or links."""
        scene = self.scene
        if len(things) > _FEW:
            self.update()
            return
        for key in filter(None, things):
            token, ground = scene.tokens.get(key), scene.rooms.get(key) or scene.passages.get(key)
            box = disc(self.centre_of(token), token.pixels(self.view.m11())) if token else QRectF()
            if token or ground:
                self.update((self.view.mapRect(ground.box) if ground else box).toAlignedRect() + (QMargins() + 18))

    def _locate(self, thing: Id) -> None:
        if token := self.scene.tokens.get(thing):
            self.bring_into_view(disc(QPointF(token.x, token.y), token.radius * 2))
        elif room := self.scene.rooms.get(thing):
            self.bring_into_view(room.box)

    def use(self, tool: Tool) -> None:
        self.cancel()
        was_playing, self.tool = self.tool == "play", tool
        self.renderer.grid, self.renderer.handles = tool != "play", tool == "play" and not self.desk.staging
        self._present()
        if (tool == "play" and not was_playing) or (self.fitted and self.shows_play and not self.in_play):
            self.fit()
        self.fitted = self.fitted and tool == "play"  # the map must not shift under the pen
        self.setCursor(
            Qt.CursorShape.ArrowCursor if tool in ("play", "edit", "picture") else Qt.CursorShape.CrossCursor
        )
        self.repaint_all()
        self.tool_changed.emit()

    def cancel(self) -> None:
        self._guard.watch(False)
        if self.gesture is not None:
            self.update()
        self.gesture = self._pressed = None

    # The mouse

    def _begin(self, gesture: Gesture) -> None:
        self.gesture = gesture
        self._guard.watch(True)

    def _drag_from(self, at: QPoint, event: QMouseEvent) -> Callable[[], object]:
        left, selection = event.button() == Qt.MouseButton.LeftButton, self.desk.selection
        if left and self.tool == "play":
            if token := self._handle_at(at):
                origin = self.mapToGlobal(self.handle_of(token).center().toPoint())
                return lambda: self.drags.begin("aim", (int(token.look.key),), origin)
            if grabbed := self._token_at(at):
                key = int(grabbed.look.key)
                # A face has nowhere to move to on the stage, so all of it serves as a handle.
                purpose: Purpose = "card" if self.scene.look.stage else "move"
                ids = selection if key in selection else (key,)
                return lambda: self.drags.begin(purpose, ids, self.mapToGlobal(at))
        gesture = self._map_gesture(at, bool(event.modifiers() & _ADDING)) if left else None
        return lambda: self._begin(gesture or gestures.Pan(self, at))

    def _map_gesture(self, at: QPoint, adding: bool) -> Gesture | None:
        if self.tool == "rectangle":
            return gestures.DrawRectangle(self, at)
        if self.tool == "picture":
            return FitPicture.begun(self, at)
        if self.tool == "split":
            return gestures.Cut(self, at)
        if self.tool == "edit":
            for area, grip, index, corner in self._grips():
                if (grip - QPointF(at)).manhattanLength() <= 11:
                    return gestures.Reshape(self, at, area, index, corner)
            if grabbed := self.area_at(at):
                return gestures.MoveOrLink(self, at, grabbed)
        return gestures.Lasso(self, at) if adding else None

    def _grips(self) -> list[tuple[Id, QPointF, int, bool]]:
        if self.tool != "edit" or len(self.desk.selection) != 1 or self.desk.selection[0] not in self.scene.rooms:
            return []
        area = self.desk.selection[0]
        outline = self.scene.rooms[area].look.outline
        return [
            (area, self.view.map(QPointF(*point)), index, corner) for point, index, corner in gestures.grips(outline)
        ]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        if self.tool == "polygon" and event.button() == Qt.MouseButton.LeftButton:
            polygon = self.gesture = self.gesture if isinstance(self.gesture, DrawPolygon) else DrawPolygon(self, at)
            if polygon.click(at):
                self._finish()
        elif event.button() != Qt.MouseButton.RightButton and self.gesture is None:
            self._pressed = at, self._drag_from(at, event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if isinstance(self.gesture, DrawPolygon) and len(self.gesture.corners) >= 3:
            self._finish()
        elif self.tool == "play" and self._is_floor(at := event.position().toPoint()):
            self.pointed_at.emit((self.to_world(at).x(), self.to_world(at).y()))
        elif self.tool != "polygon":
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        if self._pressed and has_dragged(self._pressed[0], at):
            begin, self._pressed = self._pressed[1], None
            begin()
        if self.drags.active:
            self.drags.follow(event.globalPosition().toPoint())
        elif self.gesture:
            self.gesture.move(at)
        elif self.tool == "play":
            handle = self._handle_at(at)
            token = handle or self._token_at(at)
            shape = Qt.CursorShape.OpenHandCursor if token else Qt.CursorShape.ArrowCursor
            self.setCursor(Qt.CursorShape.CrossCursor if handle else shape)
            if self._hovered != (hovered := int(token.look.key) if token else self.area_at(at)):
                self._hover(hovered)

    def _hover(self, thing: Id | None) -> None:
        self._update_around([self._hovered, thing])
        self._hovered = thing

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def _finish(self) -> None:
        gesture = self.gesture
        self.cancel()
        if gesture:
            gesture.finish()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.drags.active:
            self.drags.drop(event.globalPosition().toPoint())
        elif self._pressed and (room := self._cover_button_at(self._pressed[0])):
            self._pressed = None
            self.desk.table.do(SetUnexplored((int(room.look.key),), not room.look.unexplored))
        elif self._pressed:
            thing, self._pressed = self._thing_at(self._pressed[0]), None
            if thing is not None and event.modifiers() & _ADDING:
                self.desk.toggle(thing)
            else:
                self.desk.select([] if thing is None else [thing])
                if thing in self.desk.table.state.cards and self.desk.open_bid:
                    self.desk.located.emit(thing)
        elif self.gesture and not isinstance(self.gesture, DrawPolygon):
            self.gesture.move(event.position().toPoint())
            self._finish()
        self.desk.map_released.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not self.drags.active:
            self.zoom_by(1.0015 ** event.angleDelta().y(), event.position())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if (
            event.reason() == QContextMenuEvent.Reason.Mouse
            and (thing := self._thing_at(event.pos())) not in self.desk.selection
        ):
            self.desk.select([] if thing is None else [thing])
        pop_up(self, menus.for_selection(self.desk), event.globalPos())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom_by(1 + event.value(), event.position())
            return True
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            thing = self._thing_at(event.pos())
            text = "" if thing is None else summary(self.desk.table.state, thing)
            if room := self._cover_button_at(event.pos()):
                text = "Unexplored. Click to show it to the players" if room.look.unexplored else "Cover as unexplored"
            QToolTip.showText(
                event.globalPos(), tip("Drag to aim a bid" if self._handle_at(event.pos()) else text), self
            )
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        areas = tuple(thing for thing in self.desk.selection if thing in self.scene.rooms)
        if key in _ARROWS and self.tool == "picture" and (box := self.scene.look.picture_box):
            stretching = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            area_edits.nudge_picture(self.desk, box, _ARROWS[key], stretching)
        elif key in _ARROWS and self.tool != "play" and areas and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            area_edits.stretch_area(self.desk, areas[0], _ARROWS[key])
        elif key in _ARROWS and self.tool != "play" and areas:
            area_edits.move_areas(self.desk, areas, _ARROWS[key])
        elif key in _ARROWS:
            self.pan_by(QPoint(*_ARROWS[key]) * -60)
        elif key in ENTER and self.gesture:
            self._finish()
        elif key == Qt.Key.Key_Escape and self.gesture:
            self.cancel()
        elif key == Qt.Key.Key_Escape and self.tool != "play":
            self.use("play")
        else:
            event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._tabbed_to = event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        if self._tabbed_to:
            self.update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if self._tabbed_to:
            self._tabbed_to = False
            self.update()

    def paint_over(self, painter: QPainter) -> None:
        self.spotlight.paint(painter)
        if self._tabbed_to:
            painter.setPen(QPen(ink("text"), 2))
            painter.drawRect(self.rect().adjusted(1, 1, -1, -1))
        self.marks.paint(painter)
        scene = self.scene
        for thing in (*self.desk.selection[:1], self._hovered or TRAY) if self.renderer.handles else ():
            if token := scene.tokens.get(thing):
                paint_handle(painter, self.handle_of(token), lit=True)
        room = scene.rooms.get(self._hovered or TRAY) if self.tool == "play" and not self.drags.active else None
        if room and self.desk.table.past is None and (button := cover_button(room, self.view)):
            paint_cover_button(painter, button, room.look.unexplored)
        self._arrows_painted = self._arrows()
        for arrow in self._arrows_painted:
            paint_arrow(painter, arrow, "accent")
        for _, grip, _, corner in self._grips():
            painter.setPen(QPen(ink("text"), 1.5))
            painter.setBrush(ink("accent" if corner else "ground"))
            (painter.drawRect if corner else painter.drawEllipse)(disc(grip, 4.5 if corner else 3.5))
        if self.gesture:
            self.gesture.paint(painter)
        elif self.tool == "picture" and scene.look.picture_box:
            paint_frame(painter, self.view.mapRect(QRectF(*scene.look.picture_box)))
