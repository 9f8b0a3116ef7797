"""Keeps one registry of everything that the FM can ask for, behind menus, shortcuts, buttons and the palette."""

import sys
from collections.abc import Callable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from covenant_desktop.ui.widgets.buttons import Button
from covenant_desktop.ui.widgets.text import literal

MENUS = ("&File", "&Edit", "&Cards", "&Play", "&Map", "&View", "&Help")
DELETE_KEYS = "Backspace|Del" if sys.platform == "darwin" else "Del"  # a Mac laptop has only the first


class Action(NamedTuple):
    key: str
    text: str | Callable[[], str]
    run: Callable[[], object]
    keys: str = ""  # shortcuts, parted by "|"
    enabled: Callable[[], object] | None = None
    checked: Callable[[], bool] | None = None

    @property
    def label(self) -> str:
        return self.text if isinstance(self.text, str) else self.text()


class Actions(QObject):
    about_to_run = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._specs: dict[str, Action] = {}
        self._actions: dict[str, QAction] = {}
        self._groups: dict[str, list[list[str]]] = {menu.lstrip("&"): [] for menu in MENUS}

    def add(self, menu: str, *specs: Action) -> None:
        """Adds the actions to a menu, as one group."""
        self._groups[menu].append([spec.key for spec in specs])
        for spec in specs:
            action = QAction(literal(spec.label), self)
            action.setShortcuts([QKeySequence(keys) for keys in spec.keys.split("|") if keys])
            action.setCheckable(spec.checked is not None)
            action.setAutoRepeat(False)
            action.triggered.connect(lambda _=False, key=spec.key: self.run(key))
            self._specs[spec.key], self._actions[spec.key] = spec, action

    def __getitem__(self, key: str) -> QAction:
        return self._actions[key]

    def available(self) -> Iterator[tuple[str, Action]]:
        """Yields each enabled action, with the name of its menu."""
        for menu, groups in self._groups.items():
            yield from ((menu, self._specs[key]) for group in groups for key in group if self[key].isEnabled())

    def run(self, key: str) -> None:
        self.about_to_run.emit()
        if self[key].isEnabled():
            self._specs[key].run()
        self.refresh()

    def switch_to(self, key: str, checked: bool) -> None:
        """Runs an action that toggles, unless it is as wanted already."""
        if self[key].isChecked() != checked:
            self.run(key)

    def refresh(self) -> None:
        for key, spec in self._specs.items():
            action = self._actions[key]
            if not isinstance(spec.text, str):
                action.setText(literal(spec.text()))
            if spec.enabled:
                action.setEnabled(bool(spec.enabled()))
            if spec.checked:
                action.setChecked(spec.checked())

    def fill(self, bar: QMenuBar) -> dict[str, QMenu]:
        menus = {}
        for title in MENUS:
            menu = menus[title.lstrip("&")] = bar.addMenu(title)
            for group in self._groups[title.lstrip("&")]:
                menu.addSeparator()
                menu.addActions([self[key] for key in group])
        return menus

    def button(self, key: str, text: str = "", icon: str = "", look: str = "") -> Button:
        """Makes a button that follows its action. With no text, it is an icon with the action's name as its tip."""
        action, spec = self[key], self._specs[key]
        button = Button(text, lambda: self.run(key), icon=icon, look=look or ("" if text else "icon"))
        button.setObjectName(key)
        button.setCheckable(spec.checked is not None)

        def follow() -> None:
            keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            name = action.text().replace("&&", "&")
            button.explain(name, f"{name} ({keys})" if keys else name)
            button.setEnabled(action.isEnabled())
            button.setChecked(action.isChecked())

        follow()
        button.follow(action.changed, follow)
        button.clicked.connect(follow)
        return button
