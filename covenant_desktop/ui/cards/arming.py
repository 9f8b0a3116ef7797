"""The templates of weapons and armour, as menus."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from covenant_desktop.presentation.gear_words import gear_words
from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.widgets.buttons import Button, MenuEntry, menu_button
from rules_core.model.cards import Id, Place
from rules_core.model.templates import ARMOURS, WEAPONS, WHOSE_NUMBERS, Template
from rules_core.prepare.commands import NEW, Add


def template_entries(templates: Iterable[Template], choose: Callable[[Template], object]) -> list[MenuEntry]:
    return [(f"{each.name}: {gear_words(each.weapon, each.armour)}", partial(choose, each)) for each in templates]


def arm_button(desk: Desk, holders: Callable[[], Sequence[Id]], text: str = "Weapon or armour…") -> Button:
    """Gives each holder a new item of the template that is chosen, as one action."""

    def give(template: Template) -> None:
        items = (template.item(NEW - n, Place(holder=holder)) for n, holder in enumerate(holders()))
        desk.table.do(Add(cards=tuple(items)))

    def entries() -> list[MenuEntry]:
        whose: list[MenuEntry] = [(sentence, None) for sentence in WHOSE_NUMBERS]
        return [*template_entries(WEAPONS, give), None, *template_entries(ARMOURS, give), None, *whose]

    return menu_button(text, entries, "sword", "link")
