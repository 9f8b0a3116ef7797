"""The campaign's title and house rules. A change is an action like any other, and affects only later ones."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.desk.panel import labelled
from covenant_desktop.ui.widgets.buttons import Button
from covenant_desktop.ui.widgets.chips import ChipRow, choice
from covenant_desktop.ui.widgets.dialogs import Dialog
from covenant_desktop.ui.widgets.fields import AmountField, TextField, save_typing
from covenant_desktop.ui.widgets.layouts import STRETCH, Part, column, row, scrolling
from covenant_desktop.ui.widgets.text import Label, heading, title
from rules_core.prepare.commands import EditSettings

# By key: its heading, and each value's name. The default comes first.
_SWITCHES: dict[str, tuple[str, dict[Any, str]]] = {
    "traits": (
        "Traits: both rules are the publisher's",
        {"advantage": "An advantage (August 2019 on)", "points": "Points (July 2019)"},
    ),
    "hits": (
        "A hit: both rules are the publisher's",
        {"resistance": "A Resistance bid (2020)", "subtract": "Armour subtracts (2019)"},
    ),
    "ties": ("A bid equal to its difficulty", {"fail": "Fails", "succeed": "Succeeds"}),
    "stunt_price": ("The price of a stunt", {"disadvantage": "A disadvantage"}),
    "inspiring_effects": ("Inspiring", {2: "Two effects", 3: "Three effects"}),
    "treated_condition_hinders": ("The condition being treated", {True: "Hinders", False: "Does not hinder"}),
    "taps_clear_at_scene_end": ("Taps at a scene's end", {False: "Stay tapped", True: "Recharge"}),
    "downtime_limit": ("Downtime actions", {None: "No limit"}),
}
_NUMBERED = {"stunt_price": "or this much Discipline", "downtime_limit": "or this many each"}


class HouseRulesPage(Dialog):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent, "House rules")
        self.table = desk.table
        self.name = TextField(
            "Campaign title", lambda text: self.table.do(EditSettings(replace(self.table.state.settings, title=text)))
        )
        self.chips = {key: ChipRow(name) for key, (name, _) in _SWITCHES.items()}
        self.lines = {key: Label(tone="muted", size=12) for key in _SWITCHES}
        self.numbers = {key: AmountField(_SWITCHES[key][0], partial(self._set_number, key)) for key in _NUMBERED}
        parts: list[Part] = []
        for key, (name, _) in _SWITCHES.items():
            number = [Label(_NUMBERED[key], wrap=False), self.numbers[key], STRETCH] if key in _NUMBERED else []
            parts += [heading(name), row(self.chips[key], *number), self.lines[key]]
        body = scrolling(column(*parts, heading(""), labelled("Campaign title", self.name), STRETCH, gap=3))
        about = Label("These belong to this campaign, and affect only what happens from now on.", "muted")
        self.setLayout(
            column(title("House rules"), about, (body, 1), row(STRETCH, Button("Close", self.accept)), margin=18)
        )
        self.size_to(640, 760)
        self.table.changed.connect(self.refresh)
        self.refresh()

    def _set(self, key: str, value: Any) -> None:
        settings = self.table.state.settings
        if getattr(settings.house_rules, key) != value:
            self.table.do(EditSettings(replace(settings, house_rules=replace(settings.house_rules, **{key: value}))))

    def _set_number(self, key: str, amount: int | None) -> None:
        self._set(key, next(iter(_SWITCHES[key][1])) if amount is None else amount)

    def refresh(self) -> None:
        settings = self.table.state.settings
        self.name.present(settings.title)
        for key, (_, values) in _SWITCHES.items():
            now = getattr(settings.house_rules, key)
            self.chips[key].present(
                [choice(text, value == now, partial(self._set, key, value)) for value, text in values.items()]
            )
            self.lines[key].setText(settings.house_rules.described()[key])
            if key in self.numbers:
                self.chips[key].hug()
                self.numbers[key].present_amount(now if isinstance(now, int) else None)

    def done(self, result: int) -> None:
        save_typing(self)
        super().done(result)
