"""Edits a plan's cast: who takes turns, in what order and with whom, and where each starts."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from covenant_desktop.ui.cards.face import Face
from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.widgets.buttons import Button, MenuEntry, menu_button
from covenant_desktop.ui.widgets.layouts import row
from covenant_desktop.ui.widgets.picker import Picker
from covenant_desktop.ui.widgets.repeater import Repeater
from covenant_desktop.ui.widgets.text import LineLabel
from rules_core.model.cards import Id, Place
from rules_core.model.commands import SetHidden
from rules_core.model.game_time import CastMember, PlannedScene, squads
from rules_core.model.names import group_name
from rules_core.play.scenes import starting_at_the_edge
from rules_core.prepare.loot import loot_of

Squad = list[CastMember]
_APART = Place(area=0)  # stands for the starts of a squad that has several


class _CastRow(QWidget):
    def __init__(self, cast: "CastList", index: int) -> None:
        super().__init__()
        self.face, self.name = Face(cast.desk), LineLabel()
        self.start = Picker("Starting place", partial(cast.start_at, index))
        up = Button(
            "", partial(cast.raise_squad, index), icon="chevron-up", look="icon", name="Earlier in the turn order"
        )
        more = menu_button("", partial(cast.menu, index), "ellipsis", "icon", "Options for this turn")
        up.setEnabled(index > 0)
        for button in (up, more):
            button.setFixedSize(24, 26)
        self.setLayout(row(self.face, (self.name, 1), (self.start, 1), up, more, gap=4))


class CastList(Repeater[_CastRow]):
    """Has a row for each turn, and for each vehicle or building."""

    def __init__(self, desk: Desk, plan_id: Id) -> None:
        super().__init__(lambda index: _CastRow(self, index), gap=2)
        self.desk, self._plan_id = desk, plan_id

    @property
    def plan(self) -> PlannedScene:
        return self.desk.table.state.plans[self._plan_id]

    @property
    def squads(self) -> list[Squad]:
        loot = {item.id for item in loot_of(self.desk.table.state, self.plan)}
        return squads(member for member in self.plan.cast if member.who not in loot)

    def _rewrite(self, first: int, last: int, members: Iterable[CastMember]) -> None:
        """Puts these members in place of the rows from `first` to `last`."""
        rows = self.squads
        listed = {member.who for squad in rows for member in squad}
        rows[first : last + 1] = [list(members)]
        cast = (*(m for squad in rows for m in squad), *(m for m in self.plan.cast if m.who not in listed))
        self.desk.table.edit(PlannedScene, self._plan_id, lambda plan: replace(plan, cast=cast))

    def _change_each(self, index: int, change: Callable[[CastMember], CastMember]) -> None:
        self._rewrite(index, index, map(change, self.squads[index]))

    def start_at(self, index: int, start: Place | None) -> None:
        if start != _APART:
            self._change_each(index, lambda member: replace(member, start=start))

    def raise_squad(self, index: int) -> None:
        self._rewrite(index - 1, index, self.squads[index] + self.squads[index - 1])

    def menu(self, index: int) -> list[MenuEntry]:
        cards, squad = self.desk.table.state.cards, self.squads[index]
        number = max(member.squad or 0 for member in self.plan.cast) + 1
        both = [replace(member, squad=number) for member in self.squads[index - 1] + squad]
        can_share = index > 0 and all(cards[member.who].is_character for member in both)
        split = partial(self._change_each, index, lambda member: replace(member, squad=None))
        hiding = SetHidden(tuple(m.who for m in squad), not all(cards[m.who].hidden for m in squad))
        return [
            ("Share the turn above", partial(self._rewrite, index - 1, index, both) if can_share else None),
            ("Give each a turn", split if squad[1:] else None),
            ("Hide from the players" if hiding.hidden else "Stop hiding", partial(self.desk.table.do, hiding)),
            None,
            ("Take out of the cast", partial(self._rewrite, index, index, ())),
        ]

    def refresh(self) -> None:
        state, plan, rows = self.desk.table.state, self.plan, self.squads
        places: list[tuple[str, Place | None]] = [("Off the map", Place())]
        places += [(area.name, Place(area.id)) for area in state.areas_on(plan.map)]
        has_places = plan.map is not None or any(member.start not in (None, Place()) for member in plan.cast)
        at_the_edge = starting_at_the_edge(state, plan)
        for cast_row, squad in zip(self.sized(len(rows)), rows, strict=True):
            starts = {member.start and replace(member.start, spot=None) for member in squad}
            unset = "At the edge" if any(member.who in at_the_edge for member in squad) else "No move"
            start, options = starts.pop() if len(starts) == 1 else _APART, [(unset, None), *places]
            if start == _APART:
                options.append(("Apart", start))
            elif start and all(start != place for _, place in places):
                there = state.cards[start.holder] if start.holder else state.areas[start.area or 0]
                options.append((there.name, start))
            name = group_name([state.cards[member.who].name for member in squad])
            cast_row.face.present(squad[0].who, name)
            cast_row.name.setText(name)
            cast_row.start.present(options, start)
            cast_row.start.setVisible(has_places)
