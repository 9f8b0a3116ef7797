"""Opening the right bid for what was aimed at. Opening one spends nothing."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from covenant_desktop.ui.bid_panel.bid_panel import BidPanel
from covenant_desktop.ui.bid_panel.bidding import OPPOSED
from covenant_desktop.ui.bid_panel.opposed_panel import OpposedPanel
from covenant_desktop.ui.desk.desk import Desk
from rules_core.bids.kinds import KINDS
from rules_core.bids.proposals import NEUTRAL_AMOUNT, are_foes, likely_kind, propose
from rules_core.model.cards import Id
from rules_core.model.commands import Bidder, OpposedBid


def open_bid(
    desk: Desk, kind: str, bidder: Bidder, targets: tuple[Id, ...], typed: bool = False, area: Id | None = None
) -> None:
    switch = partial(open_bid, desk)
    if kind == OPPOSED:
        attacker = bidder if typed else replace(bidder, amount=NEUTRAL_AMOUNT)
        desk.task_opened.emit(OpposedPanel(desk, OpposedBid(attacker, Bidder(targets[0], NEUTRAL_AMOUNT)), switch))
    else:
        key = next(key for key in KINDS if key == kind)
        bid = propose(desk.table.live, bidder, key, targets[:1] if key == "rally" else targets, area)
        desk.task_opened.emit(BidPanel(desk, replace(bid, bidder=bidder) if typed else bid, switch, typed))


def aim(desk: Desk, open_page: QWidget, actor_id: Id, target_id: Id | None, area: Id | None) -> None:
    bidder = Bidder(actor_id, NEUTRAL_AMOUNT)
    if target_id is None:
        open_bid(desk, "rally", bidder, (), area=area)
        return
    actor, target = desk.table.live.cards[actor_id], desk.table.live.cards[target_id]
    if are_foes(actor, target) and actor.status == target.status == "active":
        open_bid(desk, OPPOSED, bidder, (target_id,))
    elif not (isinstance(open_page, BidPanel) and open_page.takes_also(actor_id, target_id)):
        open_bid(desk, likely_kind(actor, target), bidder, (target_id,))
