"""The folded log, its stars, and the summary that a chapter's end drafts from them."""

from PySide6.QtCore import QPoint

from covenant_desktop.controller.story import open_action
from covenant_desktop.presentation.markdown import plain_text
from rules_core.amending import Amendment
from rules_core.model.commands import DealDamage, End, GiveHandout, NextTurn, Present, StarLine, StartScene, WriteNote
from rules_core.players.view import view_for
from tests.support.tables import fight_table

HANDOUTS = [{"title": "Star *chart*"}, {"title": "Blackmail"}, {"title": "Never given"}]


def at_a_fight(sit_down):
    return sit_down(fight_table(handouts=HANDOUTS, steps=[{"do": "start_scene", "title": "At the gate"}]))


def handout(fm, name):
    return next(each for each in fm.saved().handouts.values() if each.name == name)


def end_the_chapter(fm):
    fm.run("End the chapter")
    fm.press("Return")
    return handout(fm, "Previously (chapter 1)")


def test_the_log_is_one_line_until_it_is_wanted_and_stays_as_it_was_left(sit_down):
    fm = at_a_fight(sit_down)
    pane, map_height = fm.window.timeline, fm.window.map.height()
    fm.table.do(DealDamage((fm.card("Mara").id,), 7))
    fm.table.do(NextTurn())
    assert pane.height() < 45 and not pane.bands.isVisible()
    assert pane.latest.words.text().startswith("Mara takes 7")
    button = fm.point_of("Timeline and log")
    fm.click(button)
    assert pane.log.height() > 80 and fm.window.map.height() < map_height - 140
    assert fm.point_of("Timeline and log") == button
    assert sit_down().window.timeline.bands.isVisible()
    fm.activate(fm.window)
    fm.click(button)
    assert fm.window.map.height() == map_height
    fm.press("Ctrl+Shift+F")
    assert pane.search.hasFocus()


def test_a_summary_has_what_the_party_knows_and_nothing_else(sit_down):
    fm = at_a_fight(sit_down)
    mara, do = fm.card("Mara").id, fm.table.do
    do(DealDamage((mara,), 7))
    fm.click("Star the latest line, for the summary")
    do(DealDamage((mara,), 8))
    do(WriteNote("The <gate> fell", public=True))
    do(WriteNote("The guard is a spy"))
    fm.press("S")
    do(WriteNote("Buy milk"))
    do(GiveHandout(handout(fm, "Blackmail").id, (mara,)))
    do(Present(handout(fm, "Star *chart*").id))
    before = fm.saved()
    summary = end_the_chapter(fm)
    text = plain_text(summary.text)
    assert text.startswith("At the gate. Mara takes 7") and "takes 8" not in text
    assert text.endswith("The <gate> fell.\nHandouts: Star *chart*.")
    assert "spy" not in text and "spy" in summary.fm_notes and "milk" not in text + summary.fm_notes
    assert (summary.holders, view_for(fm.saved()).presented, fm.desk.open_note) == ((), None, summary.id)

    fm.click("Present the last chapter's summary")
    assert view_for(fm.saved()).presented.text == summary.text
    fm.table.undo()
    fm.table.undo()
    assert fm.saved() == before


def test_an_earlier_line_is_starred_in_the_log_and_read_as_the_story_now_stands(sit_down):
    fm = at_a_fight(sit_down)
    mara, numbers = fm.card("Mara").id, []
    for amount in (5, 6, 7):
        fm.table.do(DealDamage((mara,), amount))
        numbers.append(fm.table.campaign.head)
    view = fm.unfold().log
    for words in ("takes 5", "takes 6", "takes 7", "takes 7"):
        index = view.log.index(next(row for row, line in enumerate(view.log.lines) if words in line.text))
        fm.double_click(view.viewport().mapToGlobal(view.visualRect(index).topLeft() + QPoint(9, 8)))
    assert [star.action for star in fm.saved().stars.values()] == numbers[:2] and fm.table.past is None
    open_action(fm.table.campaign, numbers[0]).amend(Amendment(DealDamage((mara,), 50)))
    open_action(fm.table.campaign, numbers[1]).amend(Amendment())
    text = end_the_chapter(fm).text
    assert "takes 50" in text and text.count("takes") == 1


def test_a_chapter_that_ended_with_no_summary_can_get_one(sit_down):
    steps = [{"do": "start_scene", "title": "At the gate"}, {"do": "end_chapter"}, {"do": "start_scene"}]
    fm = sit_down(fight_table(steps=steps))
    assert not fm.saved().handouts
    fm.run("Draft a summary")
    assert plain_text(handout(fm, "Previously (chapter 1)").text) == "At the gate."


def test_a_summary_takes_no_key_of_play_until_the_fm_edits_it(sit_down):
    fm = sit_down(fight_table(steps=[{"do": "start_scene"}]))
    assert end_the_chapter(fm).text == ""
    fm.type("y")
    fm.click("Edit the text")
    fm.type("We got away")
    fm.press("Escape")
    assert handout(fm, "Previously (chapter 1)").text == "We got away"


def test_the_lines_of_a_period_with_no_title_have_a_heading_of_their_own(sit_down):
    fm = at_a_fight(sit_down)
    for command in (End("scene"), WriteNote("We rest", public=True), StartScene(), WriteNote("We flee", public=True)):
        fm.table.do(command)
    assert end_the_chapter(fm).text == "**At the gate.**\n\n**After scene 1.** We rest.\n\n**Scene 2.** We flee."


def test_a_chapters_end_says_where_the_summary_comes_from_until_a_line_has_a_star(fm):
    said = []
    for star in fm.table.state.stars.values():
        fm.table.do(StarLine(star.action, star.line, starred=False))
    fm.run("End the chapter")
    for _ in range(2):
        said.append("None has a star" in fm.words())
        fm.run("Star the latest line")
    assert said == [True, False]
