"""One side of a bid: its amount, and below, what is put on it with its advantages and disadvantages."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from covenant_desktop.presentation.chips import FM_ONLY, ChipLook
from covenant_desktop.ui.bid_panel.sections import Sections, SectionView, Take
from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.widgets.buttons import ENTER, Button, MenuEntry, Tick, menu_button
from covenant_desktop.ui.widgets.chips import ChipRow, Offer, toggle
from covenant_desktop.ui.widgets.fields import AmountField, TextField
from covenant_desktop.ui.widgets.layouts import ASIDE, column, framed, row
from covenant_desktop.ui.widgets.repeater import Repeater
from covenant_desktop.ui.widgets.text import Label, Line, elided, heading, literal, restyle, tip
from covenant_desktop.ui.widgets.theme import font, metrics
from rules_core.bids import pricing
from rules_core.bids.bidder import Extra
from rules_core.bids.choices import Section
from rules_core.bids.forms.form import Shortcut, Side
from rules_core.model.cards import Id
from rules_core.model.commands import Command
from rules_core.model.names import counted

_SOURCES = {"trait": "trait", "stunt": "house rule", "table": "rule", "judged": "your call", "extra": "yours"}
_FEW_CALLS = 2  # of more lines than this that only the FM can judge, the unticked ones wait in a menu
_LOCK = "Seal this bid. The players' screen says that it is locked, and turns both bids over when you confirm."


class AmountRow(QWidget):
    def __init__(self, least: int, typed: Callable[[Id, int | None], object], lock: Callable[[Id], object]) -> None:
        super().__init__()
        self.actor: Id = 0
        self._typed, self._lock = typed, lock
        self.field = AmountField("Bid", least=least)
        self.field.setFont(font(21, title=True))
        self.field.setFixedSize(92, 38)
        self.field.textEdited.connect(lambda: typed(self.actor, self.field.amount))
        self.title, self.chips = Line(bold=True, size=12), ChipRow("Amounts", size=11)
        self.setLayout(row(self.field, (column(self.title, self.chips, gap=1), 1), gap=8))

    def forget_typing(self) -> None:
        self.field.present_amount(None)

    def _fill(self, shortcut: Shortcut) -> None:
        self.field.present_amount(shortcut.amount)
        self.field.selectAll()
        self._typed(self.actor, shortcut.amount)

    def _offer(self, shortcut: Shortcut) -> Offer:
        look = ChipLook(f"{shortcut.text} · {FM_ONLY}", "secret") if shortcut.secret else ChipLook(shortcut.text)
        return Offer(look, partial(self._fill, shortcut))

    def present(self, side: Side, amount: int | None, locked: bool | None) -> None:
        """`locked` is None where there is nobody to seal a bid against."""
        if side.actor != self.actor or amount != self.field.amount:
            self.field.present_amount(amount)
            if self.field.hasFocus():
                self.field.selectAll()
        self.actor = side.actor
        self.field.setAccessibleName(side.label)
        self.field.setEnabled(not locked)
        self.field.setPlaceholderText("")
        self.title.setText(side.title)
        self.title.setVisible(bool(side.title))
        offers = [] if locked else list(map(self._offer, side.shortcuts))
        if locked is not None and amount is not None:
            offers.append(toggle("Locked" if locked else "Lock", locked, partial(self._lock, side.actor), _LOCK))
        self.chips.present(offers)

    def present_away(self, side: Side, offers: list[Offer]) -> None:
        """Its amount is not the FM's to type, nor to see."""
        self.present(side, None, True)
        self.field.setPlaceholderText("?")
        self.chips.present(offers)


def _signed(line: pricing.Line) -> str:
    sign = "+" if line.weight > 0 else "–" if line.weight else ""
    return f"{sign}{abs(line.weight) if abs(line.weight) > 1 else ''}  {line.text}"


class _LineRow(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.line = pricing.Line("", "", 0)
        self._toggle: Callable[[], object] = lambda: None
        self.tick = Tick("", lambda _: self._toggle())
        self.tick.setMinimumWidth(40)
        self.source = Button("", lambda: desk.rule_asked.emit(self.line.key.partition(":")[0]), look="link")
        self.source.setFont(font(11))
        self.setLayout(row((self.tick, 1), self.source, gap=2))

    def present(self, line: pricing.Line, on_click: Callable[[], object]) -> None:
        self._toggle = on_click
        self.tick.setChecked(line.ticked)
        if line != self.line:
            self.line = line
            source = FM_ONLY if line.secret else _SOURCES[line.origin]
            room = 262 - metrics(11).horizontalAdvance(source)
            self.tick.setText(literal(elided(_signed(line), room)))
            self.tick.setToolTip(tip(line.text))
            self.tick.setAccessibleName(line.text)
            self.source.setText(source)
            self.source.explain(f"The rule for {line.text}", "Read the rule")
            restyle(self.source, "tone", "secret" if line.secret else "")


class SideView(QWidget):
    def __init__(self, desk: Desk, take: Take) -> None:
        super().__init__()
        self._take = take
        self._side: Side | None = None
        self.sections, self.hint, self._totals = Sections(take), Label(tone="muted", size=11), heading("")
        self.lines = Repeater(lambda _: _LineRow(desk), gap=0)
        self.extra = TextField("Name of another advantage or disadvantage", hint="What is it?")
        adding = (
            Button(text, partial(self._add_extra, weight), look="link")
            for text, weight in (("+ Helps", 1), ("– Hinders", -1))
        )
        self._extra_row = framed(row((self.extra, 1), *adding, gap=2))
        another = Button(
            "Add an advantage…", self._ask_for_extra, look="link", name="Add an advantage or a disadvantage"
        )
        another.setFont(font(11))
        another.setFixedHeight(22)
        another.setProperty(ASIDE, True)
        self.own = SectionView(take)  # the first section, whose title has room for that link
        self.own.top.addWidget(another)
        self._totals.setFixedHeight(20)
        self._calls: list[MenuEntry] = []
        self._call = menu_button("Your call…", lambda: self._calls, look="link", name="What only you can judge")
        self._call.setFont(font(11))
        self._call.setFixedHeight(20)
        self._price = framed(column(row((self._totals, 1), self._call), self.lines, self._extra_row, gap=0))
        self.closing = Sections(take)
        self.setLayout(column(self.own, self.sections, self.hint, self._price, self.closing, gap=0))
        self._extra_row.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in a line that is being named must not confirm the bid without it."""
        if event.key() in ENTER and self.extra.hasFocus():
            self.focusNextChild()
        else:
            event.ignore()

    def forget_typing(self) -> None:
        self.extra.clear()
        self._extra_row.hide()

    def _ask_for_extra(self) -> None:
        self._extra_row.show()
        self.extra.setFocus()

    def _add_extra(self, weight: int) -> None:
        name = self.extra.text().strip() or ("The FM's advantage" if weight > 0 else "The FM's disadvantage")
        self.forget_typing()
        if self._side:
            self._take(self._side.with_extra(Extra(name, weight)))

    def present(self, side: Side) -> None:
        self._side, price = side, side.price
        own, *others = side.sections or [Section("")]
        self.own.present(own)
        self.own.setVisible(bool(side.sections))
        self.sections.present(others)
        self.closing.present(side.closing)
        self.hint.say(side.hint)
        self._price.setVisible(price.amount > 0)
        totals = f"{counted(price.advantages, 'advantage')}, {counted(price.disadvantages, 'disadvantage')}"
        self._totals.setText(totals.upper())
        self._totals.setVisible(bool(side.lines))
        judged = [(line, then) for line, then in side.lines if line.origin == "judged"]
        waiting = [(line, then) for line, then in judged if not line.ticked] if len(judged) > _FEW_CALLS else []
        self._calls = [(_signed(line), partial(self._toggled, then)) for line, then in waiting]
        self._call.setVisible(bool(waiting))
        shown = [each for each in side.lines if each not in waiting]
        for line_row, (line, then) in zip(self.lines.sized(len(shown)), shown, strict=True):
            line_row.present(line, partial(self._toggled, then))

    def _toggled(self, then: Callable[[], Command]) -> None:
        self._take(then())
