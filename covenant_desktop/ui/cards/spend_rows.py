"""A trait, an ability or a piece of gear on the card's panel, with one click for each way to spend it."""

from functools import partial

from PySide6.QtGui import QFont
from PySide6.QtWidgets import QWidget

from covenant_desktop.presentation.card_words import COOLDOWN_TONES
from covenant_desktop.presentation.chips import ChipLook
from covenant_desktop.ui.cards.spending import USUAL_WAYS, spend_menu
from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.widgets.buttons import MenuEntry, menu_button
from covenant_desktop.ui.widgets.chips import ChipRow, Offer
from covenant_desktop.ui.widgets.layouts import column, row
from covenant_desktop.ui.widgets.text import Label, Line
from covenant_desktop.ui.widgets.theme import font
from rules_core.model.cards import COOLDOWN_OF, Id, Way
from rules_core.model.commands import MakeReady, Spend
from rules_core.play.cooldowns import Spendable, comes_back


class SpendRow(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk, self.who, self.thing = desk, 0, Spendable("", "", "ready")
        self.name = Line()
        self.ways, self.uses = ChipRow("Ways to spend", size=11), ChipRow("Uses", size=11)
        self.wait = Label(size=11)
        self.more = menu_button("", self._menu, "ellipsis", "icon", "More, and Destroy")
        self.setLayout(column(row((self.name, 1), self.ways, self.more, gap=1), self.uses, self.wait, gap=1))

    def _menu(self) -> list[MenuEntry]:
        what = self.thing.what
        opening: list[MenuEntry] = (
            [("Open its card", partial(self.desk.select, [what]))] if isinstance(what, int) else []
        )
        return [*opening, None, *spend_menu(self.desk, self.who, self.thing)]

    def _offer(self, text: str, way: Way, use: str = "", about: str = "") -> Offer:
        wait = "ready again at once" if way == "use" else comes_back(self.desk.table.state, self.who, COOLDOWN_OF[way])
        look = ChipLook(text, "text" if use else "muted", hint=f"{about}\n{way.capitalize()}: {wait}".strip())
        return Offer(look, partial(self.desk.table.do, Spend(self.who, self.thing.what, way, use)))

    def present(self, who: Id, thing: Spendable, label: str = "") -> None:
        self.who, self.thing, ready = who, thing, thing.cooldown == "ready"
        lettering = QFont(font())
        lettering.setStrikeOut(thing.cooldown == "destroyed")
        self.name.setFont(lettering)
        self.name.setText(label or thing.name)
        self.name.tone = "text" if ready else "muted"
        self.more.setAccessibleName(f"More for {thing.name}")
        if ready:
            self.ways.present([] if thing.uses else [self._offer(way.capitalize(), way) for way in USUAL_WAYS])
        else:
            self.ways.present(
                [Offer(ChipLook("Make ready", "muted"), partial(self.desk.table.do, MakeReady(who, thing.what)))]
            )
        self.ways.hug()
        self.uses.present([self._offer(f"{u.name} · {u.way}", u.way, u.name, u.text) for u in thing.uses if ready])
        self.uses.setVisible(bool(self.uses.chips))
        wait = f"{thing.cooldown.capitalize()}: {comes_back(self.desk.table.state, who, thing.cooldown)}."
        self.wait.say("" if ready else wait, COOLDOWN_TONES[thing.cooldown])
        self.name.update()
