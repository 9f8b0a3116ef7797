"""Presents handouts and portraits, and says so if no player can see the result."""

from functools import partial

from covenant_desktop.ui.desk.desk import Desk
from rules_core.model.commands import Present
from rules_core.prepare.commands import PresentPortrait


def present(desk: Desk, command: Present | PresentPortrait) -> None:
    actions = desk.actions
    if not desk.table.do(command) or desk.table.state.clock.presented is None:
        return
    if not actions["players.open"].isChecked() and not actions["phones.open"].isChecked():
        unseen = "No player can see it yet. Open the players' screen (F2), or turn on their phones (F4)."
        desk.offered.emit(unseen, "Open the screen", partial(actions.switch_to, "players.open", True))
    elif actions["players.open"].isChecked() and actions["players.blank"].isChecked():
        bring_back = partial(actions.switch_to, "players.blank", False)
        desk.offered.emit("The players' screen is blank.", "Bring it back", bring_back)
