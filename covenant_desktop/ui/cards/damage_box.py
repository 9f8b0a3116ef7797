"""Quick damage: an amount, a tier, Enter."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from covenant_desktop.presentation.chips import ChipLook
from covenant_desktop.ui.widgets.buttons import ENTER, Button
from covenant_desktop.ui.widgets.chips import ChipRow, Offer, choice
from covenant_desktop.ui.widgets.fields import AmountField
from covenant_desktop.ui.widgets.layouts import column, row
from rules_core.model.damage import TIER_NAMES, TIERS, Tier

_WEAPON_DAMAGE = (30, 40, 50)


class DamageBox(QWidget):
    def __init__(self, deal: Callable[[int, Tier], object]) -> None:
        super().__init__()
        self._deal = deal
        self.tier: Tier = "scene"
        self.amount = AmountField("Damage", hint="Amount", least=1)
        self.amount.setFixedWidth(76)
        self.amount.textEdited.connect(self._refresh)
        self.tiers = ChipRow("Tier")
        self.go = Button("Deal", lambda: self._hit(self.amount.amount))
        hits = [Offer(ChipLook(str(n), hint=f"Deal {n} at once"), partial(self._hit, n)) for n in _WEAPON_DAMAGE]
        self.setLayout(column(row(self.amount, self.go, ChipRow("Weapon damage", hits)), self.tiers))
        self._refresh()

    def _pick(self, tier: Tier) -> None:
        self.tier = tier
        self._refresh()

    def _refresh(self) -> None:
        self.tiers.present([choice(TIER_NAMES[t].capitalize(), t == self.tier, partial(self._pick, t)) for t in TIERS])
        self.go.setEnabled(self.amount.amount is not None)

    def _hit(self, amount: int | None) -> None:
        if amount is not None and self._deal(amount, self.tier):
            self.amount.present_amount(None)
            self._refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self._hit(self.amount.amount)
        else:
            event.ignore()
