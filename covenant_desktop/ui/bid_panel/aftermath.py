"""After a won bid: deal damage, and inflict a condition that is as hard as the bid."""

from covenant_desktop.ui.cards.condition_form import ConditionForm
from covenant_desktop.ui.cards.damage_box import DamageBox
from covenant_desktop.ui.desk import menus
from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.desk.panel import Task, labelled
from covenant_desktop.ui.widgets.fields import Picker
from covenant_desktop.ui.widgets.text import Label, heading, title
from rules_core.model.cards import Condition, Id, named_briefly
from rules_core.model.commands import AddCondition, Bidder, Command, DealDamage
from rules_core.model.damage import Tier
from rules_core.prepare.commands import Batch


class Aftermath(Task):
    def __init__(self, desk: Desk, winner: Bidder, targets: tuple[Id, ...]) -> None:
        super().__init__(desk)
        state = desk.table.live
        self.winner, self._since = winner, desk.table.campaign.head
        others = [card for card in menus.nearest_first(state, winner.actor) if card.id != winner.actor and not card.out]
        aimed_at = (named_briefly([state.cards[target] for target in targets]) if targets else "Nobody", targets)
        self.target = Picker("Who suffers it", lambda _: self.refresh())
        self.target.present([aimed_at, *((card.name, (card.id,)) for card in others if (card.id,) != targets)], targets)
        self.damage = DamageBox(self._apply)
        self.damage.amount.textEdited.connect(self.refresh)
        on_item = bool(targets) and not state.cards[targets[0]].is_character
        self.form = ConditionForm(Condition("", winner.amount, winner.amount), on_item)
        self.form.edited.connect(self.refresh)
        self.cancel.label("Done")
        self.cancel.setAccessibleName("Done")
        # With no target there is likely nothing more to do, and the table's shortcuts should work at once.
        self.first = self.damage.amount if targets else self.cancel
        self.lay_out(
            [
                title(f"{state.cards[winner.actor].name}'s bid wins"),
                Label("It is paid for. What follows from it?", "muted"),
            ],
            [
                labelled("On", self.target),
                heading("Deal damage"),
                self.damage,
                heading("Inflict a condition"),
                self.form,
            ],
            [self.buttons],
        )

    def refresh(self) -> None:
        if self.table.campaign.head != self._since:
            self.desk.task_closed.emit()
            return
        self.damage.setEnabled(bool(self.target.value))
        self.offer("Apply", self.target.value and (self.form.condition or self.damage.amount.amount))

    def _apply(self, amount: int | None, tier: Tier) -> object:
        """The damage and the condition, whichever are filled in, as one action."""
        targets, condition = self.target.value, self.form.condition
        commands: list[Command] = [DealDamage(targets, amount, tier, self.winner.actor)] if amount else []
        commands += [AddCondition(targets, condition)] if condition else []
        return self.table.do(Batch("Damage and a condition", tuple(commands)) if commands[1:] else commands[0])

    def confirm(self) -> None:
        self._apply(self.damage.amount.amount, self.damage.tier)
