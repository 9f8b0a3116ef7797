"""Finds every labelled control that the window offers, and works each one by real mouse and key events.

A label reads as the FM would say it: `Deal`, `Side: Foes` for a chip in its row, `Move to ▸ Hold` for an entry of a
menu or a drop-down list, and `Name =` for a field.
"""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QMenu, QPlainTextEdit, QWidget

from covenant_desktop.ui.desk.panel import Panel, Task
from covenant_desktop.ui.widgets.chips import Chip

FIELDS = (QLineEdit, QPlainTextEdit)


class Control(NamedTuple):
    label: str
    use: Callable  # a field's takes the text to type
    page: str = ""  # the class of the right panel's page, if the control is on it or in one of its menus
    shows: object = None  # a field's text, or whether the control is ticked or chosen
    nth: int = 0  # its place among those of the same label, as in a list with a button on each row
    enabled: bool = True


class Covered(Exception):
    """Something lies over the control, so a click cannot reach it."""


def open_menu():
    popup = QApplication.activePopupWidget()
    return popup if isinstance(popup, QMenu) else None


def _plain(text):
    return text.replace("&&", "&").replace("…", "").strip()


def _reach(fm, widget):
    point = fm.point_of(widget)
    under = fm.window.childAt(fm.window.mapFromGlobal(point))
    if under is None or not widget.isAncestorOf(under):
        raise Covered
    return point


def _click(fm, widget):
    fm.click(_reach(fm, widget))


def _pick(fm, picker, text):
    _reach(fm, picker)
    fm.pick(picker, text)


def _fill(fm, field, text, then):
    fm.fill(_reach(fm, field), text, then)
    if QApplication.activePopupWidget():
        fm.press("Escape")  # the suggestions


def _of_widget(fm, widget):
    """Gives the label, the use and what it shows, for each thing that the widget offers."""
    name = _plain(widget.accessibleName())
    if isinstance(widget, QComboBox):
        for text in map(widget.itemText, range(widget.count())):
            yield f"{name} ▸ {text}", partial(_pick, fm, widget, text), text == widget.currentText()
    elif isinstance(widget, FIELDS):
        yield f"{name} =", partial(_fill, fm, widget), widget.text()
    elif isinstance(widget, Chip):
        yield f"{widget.parent().accessibleName()}: {name}", partial(_click, fm, widget), widget.offer.look.filled
    elif isinstance(fm.page, Task) and widget is fm.page.go:
        yield f"{name} (Enter)", partial(_click, fm, widget), None
    else:
        yield name, partial(_click, fm, widget), widget.isChecked()


def in_the_window(fm):
    pages, seen, found = fm.window.findChildren(Panel), Counter(), []
    for widget in fm.window.findChildren(QWidget):
        if isinstance(widget, (QAbstractButton, QComboBox, *FIELDS)) and widget.isVisible() and widget.accessibleName():
            where = next((type(page).__name__ for page in pages if page.isAncestorOf(widget)), "")
            # This button comes after a pause, which would make the walk depend on the machine's speed.
            enabled = widget.isEnabled() and widget is not fm.window.map_pane.touching
            for label, use, shows in _of_widget(fm, widget):
                found.append(Control(label, use, where, shows, seen[label, where], enabled))
                seen[label, where] += 1
    return found


def _leaves(menu, path=()):
    submenus = {sub.title(): sub for sub in menu.findChildren(QMenu)}
    for action in menu.actions():
        here = *path, action.text().replace("&&", "&")
        if action.isEnabled() and action.text() in submenus:
            yield from _leaves(submenus[action.text()], here)
        elif action.isEnabled() and not action.isSeparator():
            yield here, action


def in_the_open_menu(fm, opener):
    """An entry is labelled after what opened the menu, but for the selection's menu and the menu bar's actions."""
    found, title = [], "" if opener.label == "More" or opener.label.startswith("Right-click") else opener.label
    for path, action in _leaves(open_menu()):
        words = path[-1:] if action.parent() is fm.desk.actions else (title, *path)
        label = " ▸ ".join(map(_plain, filter(None, words)))
        found.append(Control(label, partial(fm.choose, *path), opener.page, action.isChecked(), opener.nth))
    return found


def _from_the_bar(fm, menu, action, chance):
    if (
        action.shortcuts()
        and not isinstance(QApplication.focusWidget(), (*FIELDS, QComboBox))
        and chance.random() < 0.7
    ):
        fm.press(action.shortcut().toString())
    else:
        bar = fm.window.menuBar()
        fm.click(bar.mapToGlobal(bar.actionGeometry(menu.menuAction()).center()))
        fm.choose(action.text().replace("&&", "&"))


def in_the_menu_bar(fm, chance):
    """Each is used by its shortcut or by its menu."""
    menus = fm.window.menuBar().findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly)
    return [
        Control(_plain(action.text()), partial(_from_the_bar, fm, menu, action, chance), "", action.isChecked())
        for menu in menus
        for action in menu.actions()
        if action.parent() is fm.desk.actions and action.isEnabled()
    ]


def _on_the_card(fm, name, part=None, gesture=None):
    (gesture or fm.click)(fm.listed(name, part))


def _on_the_map(fm, find, name, gesture):
    gesture(clear_point(fm, find, name))


def clear_point(fm, find, name):
    """Gives a point of the map that nothing floats over."""
    try:
        point = find(name)
    except ValueError:  # tokens fill the area
        raise Covered from None
    if fm.window.childAt(fm.window.mapFromGlobal(point)) is not fm.window.map:
        raise Covered
    return point


def listed_cards(fm):
    """Cards are found by name, so one is left out if its name leads to another that is folded away."""
    cards = {row.card.id: row.card for row in fm.window.cards.list.rows if row.card and fm.window.cards.isVisible()}
    return [card for card in cards.values() if fm.card(card.name).id in cards]


def on_show(fm):
    """Gives the names of the map's tokens, and of its areas."""
    state, scene = fm.table.state, fm.window.map.scene
    return [state.cards[key].name for key in scene.tokens], [state.areas[key].name for key in scene.rooms if key > 0]


def on_the_table(fm):
    """The card list and the map paint their own controls, so these labels are the test's words for them."""
    add = partial(fm.click, modifier=Qt.KeyboardModifier.ControlModifier)
    found = []
    for card in listed_cards(fm):
        on = partial(_on_the_card, fm, card.name)
        found += [
            Control(f"Click {card.name}", on),
            Control(f"Ctrl+click {card.name}", partial(on, gesture=add)),
            Control(f"Right-click {card.name}", partial(on, gesture=fm.right_click)),
            Control(f"The eye of {card.name}", partial(on, "eye"), shows=card.hidden, enabled=not card.place.holder),
        ]
    for name in on_show(fm)[1] if fm.window.map.tool == "play" else ():
        on = partial(_on_the_map, fm, fm.floor, name)
        found += [
            Control(f"Click the floor of {name}", partial(on, fm.click)),
            Control(f"Right-click the floor of {name}", partial(on, fm.right_click)),
        ]
    return found
