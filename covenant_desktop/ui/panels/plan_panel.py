"""Edits a planned scene: its title, map, cast, loot and tracks, and shows its threat."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt

from covenant_desktop.formats.library import library_files
from covenant_desktop.presentation.chips import FM_ONLY
from covenant_desktop.ui.cards.from_library import copying
from covenant_desktop.ui.cards.loot_list import LootList, LootRow
from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.desk.panel import Panel, labelled
from covenant_desktop.ui.drags import Spot
from covenant_desktop.ui.edits import menus
from covenant_desktop.ui.edits.planning import shift_plan, start_scene
from covenant_desktop.ui.panels.cast_list import CastList
from covenant_desktop.ui.panels.threat_table import ThreatTable
from covenant_desktop.ui.tracks.planned_tracks import PlannedTracks
from covenant_desktop.ui.widgets.buttons import Button, MenuEntry, menu_button
from covenant_desktop.ui.widgets.fields import TextField
from covenant_desktop.ui.widgets.layouts import STRETCH, row
from covenant_desktop.ui.widgets.picker import Picker
from covenant_desktop.ui.widgets.text import Label, heading
from rules_core.model.cards import Id
from rules_core.model.commands import SetHidden
from rules_core.model.game_time import CastMember, PlannedScene
from rules_core.model.mappings import grouped_by
from rules_core.model.names import listed
from rules_core.model.state import State
from rules_core.play.scenes import cast_staying_away, party_joining_uncast, party_to_be_left_out
from rules_core.prepare.commands import Batch, Edit
from rules_core.prepare.loot import loot_of
from rules_core.prepare.staging import moved_to, unlinked_starts
from rules_core.prepare.threat import threat_of


def _cast_remarks(state: State, plan: PlannedScene) -> str:
    """Says what the rows of the cast do not: who is hidden or cut off, and who else will or will not take part."""
    away, cast = cast_staying_away(state, plan), (state.cards[member.who] for member in plan.cast)
    remarks = {
        "In the scene too, without being cast": party_joining_uncast(state, plan),
        "Left out of this scene": party_to_be_left_out(state, plan),
        "Benched, so not in this scene": [card for card in away if card.benched],
        "Out of play, so not in this scene": [card for card in away if not card.benched],
        "Hidden from the players": [card for card in cast if card.hidden and card not in away],
    }
    lines = [f"{words}: {state.named_briefly(cards)}." for words, cards in remarks.items() if cards]
    if areas := unlinked_starts(state, plan):
        lines.append(f"No link leads out of {listed(area.name for area in areas)}.")
    return "\n".join(lines)


class PlanPanel(Panel):
    def __init__(self, desk: Desk, plan_id: Id) -> None:
        super().__init__(desk)
        self.plan_id, self._edit = plan_id, desk.table.editor(PlannedScene, plan_id)
        self.map = Picker("Map", self._pick_map)
        self.public_title = TextField(
            "Title for the players", lambda text: self._edit(lambda plan: replace(plan, public_title=text)), "None"
        )
        self.cast, self.threat = CastList(desk, plan_id), ThreatTable(desk)
        self.cast_remarks = Label(tone="muted", size=12)
        self.tracks = PlannedTracks(desk, plan_id)
        self.loot = LootList(desk, self._take_out_button)
        notes = Button("Notes", partial(desk.writing_asked.emit, plan_id), look="link", name="Open the plan's notes")
        self.start = Button("Start this scene", partial(start_scene, desk, plan_id), icon="play", look="primary")
        more = menu_button("", self._more, "ellipsis", "icon", "Options for this plan")
        self.lay_out(
            [
                row((self.name_field(lambda text: self._edit(lambda plan: replace(plan, title=text))), 1), more),
                row((Label(f"A planned scene, and your name for it · {FM_ONLY}", "secret", 12), 1), notes),
            ],
            [
                row((labelled("Title for the players", self.public_title), 3), (labelled("Map", self.map), 2)),
                row(
                    heading("Cast, in turn order"),
                    STRETCH,
                    Button(
                        "Library", partial(desk.actions.run, "library.open"), look="link", name="Cast from the library"
                    ),
                    menu_button("Add", self._candidates, "plus", "link", "Add to the cast"),
                ),
                self.cast_remarks,
                self.cast,
                row(heading("Loot"), STRETCH, menu_button("Add", self._loot_to_add, "plus", "link", "Add loot")),
                self.loot,
                self.tracks,
                self.threat,
            ],
            [self.start],
        )

    @property
    def plan(self) -> PlannedScene:
        return self.table.state.plans[self.plan_id]

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Has Tab lead from the FM's name for the scene to the players' title, past the two buttons between."""
        if forwards and self.name and self.name.hasFocus():
            self.public_title.setFocus(Qt.FocusReason.TabFocusReason)
            return True
        return super().focusNextPrevChild(forwards)

    def _pick_map(self, map_id: Id | None) -> None:
        self._edit(lambda plan: moved_to(self.table.state, plan, map_id))

    def _more(self) -> list[MenuEntry]:
        waiting = [each.id for each in self.table.state.waiting_plans()]
        shift = partial(shift_plan, self.desk, self.plan_id)
        return [
            ("Start everyone where they are now", self._take_places),
            None,
            ("Earlier", partial(shift, -1) if self.plan_id in waiting[1:] else None),
            ("Later", partial(shift, 1) if self.plan_id in waiting[:-1] else None),
            None,
            self.desk.actions["edit.delete"],
        ]

    def _take_out_button(self, loot_row: LootRow) -> Button:
        def take_out() -> None:
            kept = tuple(member for member in self.plan.cast if member.who != loot_row.ids[-1])
            self._edit(lambda plan: replace(plan, cast=kept))

        return Button("", take_out, icon="x", look="icon", name="Take one out of the loot")

    def _add_loot(self, item: Id) -> None:
        plan = replace(self.plan, cast=(*self.plan.cast, CastMember(item)))
        label = f"Plan: Add {self.table.state.cards[item].name} to the loot, hidden"
        self.table.do(Batch(label, (SetHidden((item,), True), Edit(plan))))

    def _loot_to_add(self) -> list[MenuEntry]:
        state, entries = self.table.state, library_files.current().of("item")
        loose = (
            c for c in state.standing_in(None) if c.is_gear and c.id not in state.cast_in and not state.in_party(c.id)
        )
        return [
            ("Make one up…", partial(self.desk.actions.run, "card.new_item")),
            ("Of this campaign", menus.card_entries(self.table.state, loose, self._add_loot)),
            None,
            *((e.name, copying(self.desk, e, [Spot()]).run) for e in entries if e.card and e.card.is_gear),
        ]

    def _take_places(self) -> None:
        cards = self.table.state.cards
        self._edit(
            lambda plan: replace(
                plan, cast=tuple(replace(member, start=cards[member.who].place) for member in self.plan.cast)
            )
        )

    def _add(self, *who: Id) -> None:
        self._edit(lambda plan: replace(plan, cast=(*self.plan.cast, *map(CastMember, who))))

    def _candidates(self) -> list[MenuEntry]:
        state, cast = self.table.state, {member.who for member in self.plan.cast}
        waiting = [card for card in state.cards.values() if card.id not in cast]
        sides = grouped_by((c.id for c in waiting if c.is_character and state.side_of(c.id)), state.side_of)
        return [
            *((f"All of: {side}", partial(self._add, *ids)) for side, ids in sides.items() if len(ids) > 1),
            None,
            *menus.card_entries(self.table.state, (card for card in waiting if card.is_character), self._add),
            (
                "An item",
                menus.card_entries(self.table.state, (card for card in waiting if not card.is_character), self._add),
            ),
        ]

    def refresh(self) -> None:
        state, plan = self.table.state, self.plan
        self.public_title.present(plan.public_title)
        self.present_name(plan.title)
        self.tracks.present(plan)
        self.map.present([("The stage", None), *((each.name, each.id) for each in state.maps.values())], plan.map)
        self.cast.refresh()
        self.cast_remarks.say(_cast_remarks(state, plan))
        self.threat.present(threat_of(state, plan))
        self.loot.present(loot_of(state, plan))
        in_scene = state.clock.phase == "scene"
        self.start.setEnabled(not in_scene)
        self.start.label("End the running scene first" if in_scene else "Start this scene")
