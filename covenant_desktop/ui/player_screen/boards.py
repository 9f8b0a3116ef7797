"""Paints what surrounds the map on the players' screen. Sizes are in `unit`s, a 54th of the screen's height."""

from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter, QPen

from covenant_desktop.presentation.card_words import seen_chips
from covenant_desktop.presentation.chips import ChipLook, Tone
from covenant_desktop.presentation.map_looks import TokenLook
from covenant_desktop.presentation.players_map import seen_token
from covenant_desktop.ui.canvas.token_painting import paint_face
from covenant_desktop.ui.canvas.turn_chips import Placed, Turn, extent_of, in_lines, paint_turn
from covenant_desktop.ui.widgets.bars import paint_bar
from covenant_desktop.ui.widgets.chips import flow, paint_chip
from covenant_desktop.ui.widgets.pictures import Pictures
from covenant_desktop.ui.widgets.text import paint_line
from covenant_desktop.ui.widgets.theme import ink
from rules_core.model.damage import Damage
from rules_core.model.game_time import period_name
from rules_core.players.seen import PlayerView, SeenTurn

# More than these could not be read across a room.
_MOST_TURNS, _COMING_TURNS, _MOST_CARDS = 40, 10, 24


def write(
    painter: QPainter, box: QRectF, text: str, size: float, tone: Tone, title: bool = False, right: bool = False
) -> int:
    return paint_line(painter, box, text, tone, max(6, round(size)), title=title, right=right)


def _turns_shown(view: PlayerView) -> tuple[SeenTurn, ...]:
    """Gives the turns to show. Of a very long order, they are whoever acts and the next few."""
    if len(view.order) <= _MOST_TURNS:
        return view.order
    now = next((index for index, turn in enumerate(view.order) if turn.active), 0)
    return (view.order[now:] + view.order[:now])[:_COMING_TURNS]


class ClockBoard(NamedTuple):
    """Holds all that the strip above the map shows."""

    heading: str
    where: str
    round: int | None
    turns: list[Turn]
    more: int  # turns that are left out


class PartyCard(NamedTuple):
    token: TokenLook
    discipline: int
    damage: Damage
    chips: list[ChipLook]


class PartyBoard(NamedTuple):
    """Holds all that the strip beside the map shows."""

    cards: list[PartyCard]
    more: int


def clock_board(view: PlayerView) -> ClockBoard:
    turns = []
    for turn in _turns_shown(view):
        tone: Tone = "accent" if turn.active else "text" if turn.waiting else "muted"
        face = seen_token(view, view.by_public_id[turn.members[0]])
        turns.append(Turn(ChipLook(turn.name, tone, turn.active), face, len(turn.members), turn.waiting))
    heading = view.scene_title or period_name(view.phase, view.scene, "")
    untitled = f" · {period_name(view.phase, view.scene, '')}" if view.scene_title else ""
    where = f"{view.title} · Chapter {view.chapter}{untitled}"
    return ClockBoard(
        heading, where, view.round if view.phase == "scene" else None, turns, len(view.order) - len(turns)
    )


def party_board(view: PlayerView) -> PartyBoard:
    party = view.party
    cards = [
        PartyCard(seen_token(view, card), card.sheet.discipline, card.sheet.damage, seen_chips(view, card))
        for card in party[:_MOST_CARDS]
        if card.sheet
    ]
    return PartyBoard(cards, len(party) - len(cards))


def turns_within(box: QRectF, turns: list[Turn], unit: float) -> list[Placed]:
    placed = in_lines(turns, int(box.width()), int(box.height() - unit * 0.8), round(unit * 1.35))
    corner = round(box.x()), round(box.center().y() - extent_of(placed).height() / 2)
    return [each._replace(box=each.box.translated(*corner)) for each in placed]


def paint_clock(painter: QPainter, box: QRectF, clock: ClockBoard, unit: float, pictures: Pictures) -> None:
    left = QRectF(box.x(), box.y() + unit * 0.6, box.width() * 0.26, unit * 2.4)
    write(painter, left, clock.heading, unit * 1.8, "text", title=True)
    write(painter, left.translated(0, unit * 2), clock.where, unit * 1.05, "muted")
    if clock.round is None:
        return
    x = left.right() + unit
    x += (
        write(painter, QRectF(x, box.y(), unit * 14, box.height()), f"Round {clock.round}", unit * 1.6, "accent", True)
        + unit
    )
    rest = QRectF(x, box.y(), box.right() - x, box.height())
    if more := clock.more:
        rest.setRight(rest.right() - write(painter, rest, f"and {more:,} more", unit * 1.2, "muted", right=True) - unit)
    for placed in turns_within(rest, clock.turns, unit):
        paint_turn(painter, placed, pictures)


def _paint_card(painter: QPainter, box: QRectF, card: PartyCard, unit: float, pictures: Pictures) -> None:
    token = card.token
    painter.setPen(QPen(ink("accent" if token.active else "line"), unit * (0.16 if token.active else 0.06)))
    painter.setBrush(ink("raised"))
    painter.drawRoundedRect(box, unit * 0.6, unit * 0.6)
    inner = box.adjusted(unit * 0.8, unit * 0.7, -unit * 0.8, -unit * 0.4)
    paint_face(painter, token, QRectF(inner.x(), inner.y(), unit * 3.2, unit * 3.2), pictures)
    line = QRectF(inner.x() + unit * 4, inner.y(), inner.width() - unit * 4, unit * 2.1)
    used = write(painter, line.translated(0, unit * 0.2), f" / {card.discipline}", unit, "muted", right=True)
    used += write(painter, line.adjusted(0, 0, -used, 0), str(token.free), unit * 1.8, "text", title=True, right=True)
    write(
        painter,
        line.adjusted(0, 0, -used - unit * 0.4, 0),
        token.name,
        unit * (1.5 if len(token.name) < 10 else 1.1),
        "text",
        title=True,
    )
    paint_bar(
        painter, QRectF(line.x(), line.bottom() + unit * 0.2, line.width(), unit * 0.8), card.discipline, card.damage
    )
    chips, size = card.chips, max(6, round(unit * 0.95))
    for chip, place in zip(chips, flow((chip.text for chip in chips), int(inner.width()), size), strict=True):
        shifted = QRectF(place).translated(inner.x(), inner.y() + unit * 3.8)
        if shifted.bottom() <= inner.bottom() + 1:
            paint_chip(painter, shifted, chip, size)


def paint_party(painter: QPainter, box: QRectF, board: PartyBoard, unit: float, pictures: Pictures) -> None:
    party, more = board
    if more:
        foot = QRectF(box.x(), box.bottom() - unit * 2, box.width(), unit * 2)
        write(painter, foot, f"and {more:,} more", unit * 1.2, "muted")
        box = box.adjusted(0, 0, 0, -foot.height())

    def heights(unit: float) -> list[float]:
        size, width = max(6, round(unit * 0.95)), int(box.width() - unit * 1.6)
        rows = (flow((chip.text for chip in card.chips), width, size)[-1:] or [QRect()] for card in party)
        return [unit * 4.6 + (min(last.bottom(), unit * 6.5) + unit * 0.6 if last.isValid() else 0) for (last,) in rows]

    while sum(heights(unit)) + len(party) * unit * 0.6 > box.height() and unit > 3:
        unit *= 0.92
    y = box.y()
    for card, height in zip(party, heights(unit), strict=True):
        _paint_card(painter, QRectF(box.x(), y, box.width(), height), card, unit, pictures)
        y += height + unit * 0.6


def paint_log(painter: QPainter, box: QRectF, lines: list[str], unit: float, glow: float) -> None:
    """Paints the log. The newest line is the last, and glows for a moment."""
    newest = QRectF(box.x() - 10, box.bottom() - unit * 1.85, box.width(), unit * 1.85)
    painter.fillRect(newest, ink("accent", round(glow * 90)))
    for age, text in enumerate(reversed(lines)):
        line = QRectF(box.x(), box.bottom() - unit * 1.85 * (age + 1), box.width(), unit * 1.85)
        write(painter, line, text, unit * 1.25, "muted" if age else "text")
