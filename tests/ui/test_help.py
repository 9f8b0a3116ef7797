"""The guide and the rules reference."""

import re
from typing import get_args

from covenant_desktop.ui.help.manual import docs_folder, guide_topics, rule_topics
from rules_core.bids.kinds import KINDS
from rules_core.bids.modifiers import RALLY_LINES, TABLE_LINES, TOOL_LINES
from rules_core.model.outcome import Code


def test_every_refusal_modifier_and_bid_has_its_rule():
    explained = {key for topic in rule_topics() for key in topic.keys}
    codes = set(get_args(Code)) - {"missing", "bad_value"}
    assert codes | {*TABLE_LINES, *TOOL_LINES, *RALLY_LINES, *KINDS, "trait", "stunt", "extra", "opposed"} <= explained


def test_a_refusal_and_a_modifier_link_to_the_reference(fm):
    fm.drag(fm.handle("Ines"), fm.token("Oolu"))
    fm.click("Why?")
    assert fm.top.list.currentItem().text() == "Reach"
    fm.fill("Search", "jury rig", then=None)
    assert "Healing and repairing" in [topic.title for topic in fm.top.shown]
    fm.top.close()
    fm.activate(fm.window)
    fm.click("The rule for Another species*")
    assert fm.top.list.currentItem().text() == "Advantages and disadvantages"


def test_the_guide_opens_and_its_links_and_pictures_exist(fm):
    fm.press("F1")
    assert fm.top.list.count() == len(guide_topics()) and "drag" in fm.top.page.toPlainText().lower()
    for page in (*docs_folder().glob("*.md"), docs_folder().parent / "README.md"):
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page.name, target)
