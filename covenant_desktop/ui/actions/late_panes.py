"""The one seam behind which panels and dialogs load on first use, to keep start-up quick."""

from typing import TYPE_CHECKING

from covenant_desktop.late import late

__all__ = [
    "about",
    "bids",
    "card_panel",
    "condition_form",
    "ending",
    "from_library",
    "house_rules",
    "importing",
    "library_panel",
    "manual",
    "map_panels",
    "new_card",
    "palette",
    "party_table",
    "plan_panel",
    "print_dialog",
]

if TYPE_CHECKING:
    from covenant_desktop.ui import print_dialog
    from covenant_desktop.ui.bid_panel import opening as bids
    from covenant_desktop.ui.cards import card_panel, condition_form, from_library, new_card, party_table
    from covenant_desktop.ui.help import about, house_rules, manual, palette
    from covenant_desktop.ui.importing import entry as importing
    from covenant_desktop.ui.panels import ending, library_panel, map_panels, plan_panel
else:
    about = late("covenant_desktop.ui.help.about")
    bids = late("covenant_desktop.ui.bid_panel.opening")
    card_panel = late("covenant_desktop.ui.cards.card_panel")
    condition_form = late("covenant_desktop.ui.cards.condition_form")
    ending = late("covenant_desktop.ui.panels.ending")
    from_library = late("covenant_desktop.ui.cards.from_library")
    house_rules = late("covenant_desktop.ui.help.house_rules")
    importing = late("covenant_desktop.ui.importing.entry")
    library_panel = late("covenant_desktop.ui.panels.library_panel")
    manual = late("covenant_desktop.ui.help.manual")
    map_panels = late("covenant_desktop.ui.panels.map_panels")
    new_card = late("covenant_desktop.ui.cards.new_card")
    palette = late("covenant_desktop.ui.help.palette")
    party_table = late("covenant_desktop.ui.cards.party_table")
    plan_panel = late("covenant_desktop.ui.panels.plan_panel")
    print_dialog = late("covenant_desktop.ui.print_dialog")
