"""Paints one token: its face, its Discipline ring, its badges and its name."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QBrush, QPainter, QPen, QRegion, QTransform

from covenant_desktop.presentation.badges import Badge, at_most
from covenant_desktop.presentation.chips import Tone
from covenant_desktop.presentation.cropping import cropped
from covenant_desktop.presentation.discipline import TIER_TONES
from covenant_desktop.presentation.map_looks import TokenLook
from covenant_desktop.ui.canvas.stance_painting import paint_stance
from covenant_desktop.ui.widgets.icons import draw_icon
from covenant_desktop.ui.widgets.pictures import Pictures
from covenant_desktop.ui.widgets.text import elided
from covenant_desktop.ui.widgets.theme import font, ink, text_width
from rules_core.model.emblems import Emblem

_CENTRE = Qt.AlignmentFlag.AlignCenter
_SMALLEST_FIGURE, _SMALLEST_TAGGED = 13, 18  # pixels across; a smaller face has initials
# In radii: clear of the handle at the top right, and of the name below.
_BADGE_PLACES = ((-0.76, -0.76), (-1.08, -0.06), (-0.06, -1.08), (-0.86, 0.64))


def disc(centre: QPointF, radius: float) -> QRectF:
    return QRectF(centre.x() - radius, centre.y() - radius, radius * 2, radius * 2)


def handle_of(centre: QPointF, radius: float) -> QRectF:
    return disc(centre + QPointF(radius * 0.86, -radius * 0.86), min(11.0, max(6.0, radius * 0.38)))


def paint_plate(painter: QPainter, box: QRectF, corner: float = 4) -> None:
    """Paints a backing behind words on a map with a picture, which may be dark in the light theme."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(ink("ground", 240))
    painter.drawRoundedRect(box, corner, corner)


def paint_handle(painter: QPainter, box: QRectF, lit: bool) -> None:
    painter.setPen(QPen(ink("accent"), 1.2))
    painter.setBrush(ink("accent" if lit else "panel"))
    painter.drawEllipse(box)
    arm, middle = box.width() * 0.24, box.center()
    painter.setPen(QPen(ink("on_tone" if lit else "accent"), 1.6))
    painter.drawLine(middle - QPointF(arm, 0), middle + QPointF(arm, 0))
    painter.drawLine(middle - QPointF(0, arm), middle + QPointF(0, arm))


def paint_face(painter: QPainter, look: TokenLook, box: QRectF, pictures: Pictures) -> None:
    picture = pictures.pixmap(look.picture, box.width() * 2)
    corner = box.width() * (0.36 if look.is_item else 0.5)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(ink(look.emblem.colour))
    painter.drawRoundedRect(box, corner, corner)
    if picture is not None:
        if not look.is_item:
            box = disc(box.center(), box.width() * 0.43)  # a rim of the character's colour stays
            corner = box.width() / 2
        x, y, side, _ = cropped(picture.width(), picture.height(), look.crop)
        brush, scale = QBrush(picture), box.width() / side
        brush.setTransform(QTransform(scale, 0, 0, scale, box.x() - x * scale, box.y() - y * scale))
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setBrushOrigin(0, 0)
        painter.setBrush(brush)
        painter.drawRoundedRect(box, corner, corner)
    else:
        _paint_emblem(painter, look.emblem, box)


def _paint_emblem(painter: QPainter, emblem: Emblem, box: QRectF) -> None:
    side = box.width()
    if emblem.initials and side < (_SMALLEST_TAGGED if emblem.tag else _SMALLEST_FIGURE):
        if side >= 10:
            painter.setPen(ink("on_face"))
            painter.setFont(font(8 if side > 13 else 7, bold=True))
            painter.drawText(box.adjusted(-8, -8, 8, 8), _CENTRE, emblem.initials)
        return
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    draw_icon(painter, emblem.figure, box, "on_face", "emblems")
    if emblem.tag and side >= _SMALLEST_TAGGED:
        size = max(8, round(min(side * 0.26, 5 + side * 0.14)))
        width, height = max(size * 1.15, text_width(emblem.tag, size, bold=True) + size * 0.5), size * 1.15
        tag = QRectF(box.center().x() - width / 2, box.bottom() - height + 1, width, height)
        painter.setBrush(ink(emblem.colour).darker(190))
        painter.drawRoundedRect(tag, height / 2, height / 2)
        painter.setPen(ink("on_face"))
        painter.setFont(font(size, bold=True))
        painter.drawText(tag.adjusted(-8, -8, 8, 8), _CENTRE, emblem.tag)


def paint_token(painter: QPainter, look: TokenLook, centre: QPointF, radius: float, pictures: Pictures) -> None:
    thickness = max(2.0, min(radius * 0.17, 3 + radius * 0.075))
    if look.active:
        painter.setPen(QPen(ink("accent"), max(1.2, radius * 0.05)))
        painter.setBrush(ink("accent", 60))
        painter.drawEllipse(disc(centre, radius * 1.22))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(ink("ground"))
    painter.drawEllipse(disc(centre, radius + 1.2))  # a rim parts the ring from a picture
    paint_face(painter, look, disc(centre, radius - thickness * 1.45), pictures)
    ring, start = disc(centre, radius - thickness / 2), 90 * 16
    # Damage is drawn thinner than free Discipline, so the ring reads without its colours.
    for tone, share in zip(("accent", *TIER_TONES.values()), look.ring, strict=True):
        if span := round(share * 360 * 16):
            pen = QPen(ink(tone), thickness if tone == "accent" else thickness * 0.55)
            pen.setCapStyle(Qt.PenCapStyle.FlatCap)
            painter.setPen(pen)
            painter.drawArc(ring, start, -span)
            start -= span
    if look.down:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(ink("ground", 150))
        painter.drawEllipse(disc(centre, radius - thickness))
        draw_icon(painter, "x" if look.caption == "disabled" else "skull", disc(centre, radius * 0.55), "danger")
    if look.secret:
        painter.setPen(QPen(ink("secret"), 1.5, Qt.PenStyle.DashLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(disc(centre, radius + 2.5))
    if look.stance:
        paint_stance(painter, look.stance, *_stance_place(centre, radius))
    for badge in _badges(look, centre, radius):
        _paint_badge(painter, *badge)


def _stance_place(centre: QPointF, radius: float) -> tuple[QPointF, float]:
    return centre + QPointF(0.8, 0.62) * radius, max(3.5, min(radius * 0.38, 5 + radius * 0.16))


def _badges(look: TokenLook, centre: QPointF, radius: float) -> list[tuple[Badge, QPointF, float]]:
    """Gives each badge with its centre and radius. A token seen from afar has none, as they would hide its face."""
    badges = (Badge("secret", "eye-off"), *look.badges) if look.secret else look.badges
    if radius < 11 or not badges:
        return []
    size = max(6.5, min(radius * 0.36, 6 + radius * 0.16))
    placed = zip(_BADGE_PLACES, at_most(len(_BADGE_PLACES), badges), strict=False)
    return [(badge, centre + QPointF(*place) * radius, size) for place, badge in placed]


def paint_selection(painter: QPainter, look: TokenLook, centre: QPointF, radius: float) -> None:
    """Paints the ring around a selected token, which passes behind its badges and its stance."""
    marks = [badge[1:] for badge in _badges(look, centre, radius)]
    clear = QRegion(disc(centre, radius + 8).toAlignedRect())
    for mark in (*marks, _stance_place(centre, radius)) if look.stance else marks:
        clear -= QRegion(disc(*mark).toAlignedRect(), QRegion.RegionType.Ellipse)
    painter.save()
    painter.setClipRegion(clear)
    painter.drawEllipse(disc(centre, radius + 2.5))
    painter.restore()


def _paint_badge(painter: QPainter, badge: Badge, centre: QPointF, radius: float) -> None:
    painter.setPen(QPen(ink("ground"), 1))
    painter.setBrush(ink(badge.tone))
    painter.drawEllipse(disc(centre, radius))
    if badge.icon:
        draw_icon(painter, badge.icon, disc(centre, radius * 0.72), "on_tone")
    else:
        painter.setPen(ink("on_tone"))
        painter.setFont(font(round(radius * 1.15), bold=True))
        painter.drawText(disc(centre, radius * 2), _CENTRE, badge.letters)


def has_room_for_words(cell: float) -> bool:
    """Says whether a token whose cell is so many pixels across has room for words."""
    return cell * 0.22 >= 9


def lines_under(
    look: TokenLook, radius: float, cell: float, room: QSizeF, most: int
) -> tuple[int, list[tuple[str, Tone]]]:
    """Gives a size of text, and as much of a token's name and caption as fits in `room`, counted from its centre."""
    size = min(most, int(cell * 0.2))
    lines: list[tuple[str, Tone]] = [(look.name, "text"), (look.caption, "danger" if look.down else "muted")]
    if size < 10:
        size, lines = min(10, int(cell * 0.22)), lines[:1]
    if not has_room_for_words(cell) or room.width() < size * 3:
        return size, []
    clear = room.width() - max(7, size * 0.4)  # of a neighbour's words and plate
    least = max(10, int(size * 0.7))
    while size > least and any(text_width(words, size) >= int(clear) for words, _ in lines):
        size -= 1
    while lines and radius * 1.14 + size * (len(lines) * 1.2 - 0.4) > room.height():
        lines.pop()
    return size, [(elided(words, clear, size), tone) for words, tone in lines]


def paint_name(
    painter: QPainter,
    look: TokenLook,
    centre: QPointF,
    radius: float,
    cell: float,
    room: QSizeF,
    most: int,
    plate: bool,
) -> None:
    """Paints the name and caption below the token. `plate` backs them, for a map with a picture."""
    size, lines = lines_under(look, radius, cell, room, most)
    if not lines:
        return
    painter.setFont(font(size))
    top = centre.y() + radius * 1.14
    placed = []
    for text, tone in lines:
        width = text_width(text, size) + 6
        placed.append((QRectF(centre.x() - width / 2, top, width, size * 1.2), text, tone))
        top += size * 1.2
    for box, _, _ in placed if plate else ():  # first, or one would cut the tails of the line above
        paint_plate(painter, box)
    for box, text, tone in placed:
        painter.setPen(ink(tone))
        painter.drawText(box, _CENTRE | Qt.TextFlag.TextDontClip, text)


def paint_whole_name(painter: QPainter, look: TokenLook, box: QRectF, size: int) -> None:
    """Paints a token's name on a plate, over whatever left no room for it."""
    paint_plate(painter, box)
    painter.setFont(font(size))
    painter.setPen(ink("accent" if look.active else "text"))
    painter.drawText(box, _CENTRE, elided(look.name, box.width() - 6, size))
