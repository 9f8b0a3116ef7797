"""The library for a card's panel, which should show before the readers of card files have loaded."""

from typing import TYPE_CHECKING

from covenant_desktop.late import late

__all__ = ["from_library", "shelf"]

if TYPE_CHECKING:
    from covenant_desktop.formats.library import shelf
    from covenant_desktop.ui.cards import from_library
else:
    shelf = late("covenant_desktop.formats.library.shelf")
    from_library = late("covenant_desktop.ui.cards.from_library")
