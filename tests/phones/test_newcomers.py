"""Tests, over HTTP, what a phone that makes a character may store and fetch, and the X-Card."""

import json
from dataclasses import replace

import pytest

from covenant_desktop.controller.campaign import Campaign
from covenant_desktop.phones import limits
from covenant_desktop.ui.phones.x_card import PauseCover
from rules_core.model.cards import Card, Condition, Place
from rules_core.model.commands import AddCondition
from rules_core.prepare.commands import Add
from tests.phones.test_session_zero import photo
from tests.support.fm import settle
from tests.support.pdfs import text_of
from tests.support.phones import fetch, look_again, turn_on, until

OTHER = "1" * 32


def upload(phone, content):
    return fetch(phone.link, f"portrait{phone.query}", "POST", content, {"Origin": phone.headers["Origin"]})[:2]


def with_juno(host, bare, **how):
    host.making.hold_session_zero(True)
    phone = bare(host, **how)
    assert phone.act("make", what="begin") is phone.act("make", what="start", name="Juno") is None
    return phone


def test_a_visitor_stores_nothing_until_the_fm_lets_xir_in(fm, host, bare):
    phone, campaign = bare(host), fm.table.campaign
    assert phone.act("make", what="begin") is None
    assert phone.act("make", what="start", name="Juno") == phone.act("type", key="name", old="", value="X")
    assert phone.act("add", key="ties", name="") == "This phone has no draft."
    assert upload(phone, b"x")[0] == fetch(phone.link, f"sheet.pdf{phone.query}")[0] == 403
    assert campaign.player_texts("") == {} and set(phone.parts) == {"hello", "lobby", "newcomer"}
    look_again(fm)
    fm.click("Turn down")
    until(lambda: phone.parts["newcomer"] == "turnedDown")
    phone.act("make", what="begin")
    fm.press("F4")
    fm.click("Let in")
    phone.part("making", status="writing")
    (text,) = campaign.player_texts("").values()
    assert phone.query[-32:] not in text
    assert bare(host, phone=OTHER).act("type", key="name", old="", value="X") == "This phone has no draft."
    assert phone.part("step:4")["listing"]["options"] == []


def test_an_upload_is_checked_and_only_its_own_phone_can_fetch_it(fm, host, bare, monkeypatch):
    phone, other = with_juno(host, bare), with_juno(host, bare, phone=OTHER)
    assert upload(phone, b"<svg/>") == (400, b"The picture is not a PNG, JPEG, WebP or AVIF, or its start is damaged.")
    before = phone.part("making")["draft"]["picture"]
    assert upload(phone, photo())[0] == 200
    picture = until(lambda: (now := phone.parts["making"]["draft"]["picture"]) != before and now)
    assert [fetch(p.link, f"pictures/{picture}{p.query}")[0] for p in (phone, other)] == [200, 404]
    assert fm.table.picture(picture) is None
    monkeypatch.setattr(limits, "MAX_PICTURE", 100)
    assert upload(phone, bytes(101))[0] == 413
    phone.act("make", what="drop")
    assert fm.table.campaign.player_texts("portrait:") == {}


def test_a_draft_is_sent_back_with_a_word_and_no_phone_takes_the_fms_focus(fm, host, bare):
    phone = with_juno(host, bare)
    fm.run("Make characters")
    fm.click("✓ Who")
    fm.fill("Played by", "Sa", then="")
    field, other = fm.named("Played by"), with_juno(host, bare, phone=OTHER)
    phone.act("type", key="name", old="Juno", value="<i>Jun")
    other.act("make", what="send")
    phone.act("make", what="send")
    assert field.hasFocus() and field.text() == "Sa" and fm.named("Name").text() == "<i>Jun"
    assert "The FM has it" in phone.act("type", key="name", old="<i>Jun", value="Swapped")
    fm.click("Accept")
    assert "nothing was done" in fm.words(fm.top) and not fm.card("<i>Jun")
    look_again(fm)
    fm.fill("A word for the player", "No tags, please", then="")
    fm.click("Send it back")
    assert "played by Sa" in str(phone.part("making", status="returned", word="No tags, please"))
    fm.click("More for this draft")
    fm.choose("Discard", "Discard it for good")
    assert "draft" not in phone.part("making", status="discarded")


def test_a_character_who_is_accepted_while_phones_are_off_has_a_seat_once_and_not_after_removal(fm, host, bare):
    with_juno(host, bare).act("make", what="send")
    fm.window.phones.turn_off()
    fm.run("Make characters")
    fm.click("Accept")
    host = turn_on(fm)
    host.stop_joins(True)
    assert "enter" not in bare(host, phone=OTHER).parts["lobby"]
    assert host.link(fm.card("Juno").id).endswith(bare(host).parts["lobby"]["enter"])
    host.vacate(fm.card("Juno").id)
    assert "enter" not in bare(host).parts["lobby"]


def test_a_phone_that_has_lost_its_name_is_given_its_draft_again(fm, host, bare):
    with_juno(host, bare).close()
    host.making.hold_session_zero(False)
    phone = bare(host, phone=OTHER)
    phone.act("make", what="begin")
    fm.run("Make characters")
    fm.click("More for this draft")
    fm.choose("Give it to a phone that is asking", f"Phone {phone.parts['lobby']['number']}")
    assert phone.part("making")["draft"]["name"] == "Juno"


def test_a_players_files_are_xir_own_sheet_without_secrets(fm, host, bare, tmp_path):
    kessa = fm.card("Kessa").id
    fm.table.edit(Card, kessa, lambda card: replace(card, fm_notes="Secret past"))
    fm.table.do(AddCondition((kessa,), Condition("Secret curse", 71)))
    fm.table.do(AddCondition((kessa,), Condition("Limp", 73, known=True)))
    fm.table.do(Add(cards=(Card(-1, "item", "Secret tracker", 9, hidden=True, place=Place(holder=kessa)),)))
    link = bare(host, "Kessa").link
    (_, pdf, headers), (_, file, _) = fetch(link, "sheet.pdf"), fetch(link, "sheet.json")
    (tmp_path / "kessa.pdf").write_bytes(pdf)
    assert headers["Content-Disposition"] == "attachment; filename*=UTF-8''Kessa.pdf"
    for text in (text_of(tmp_path / "kessa.pdf"), file.decode()):
        assert "Limp" in text and "Breaching pike" in text and "Secret" not in text and "73" not in text
    assert [each["name"] for each in json.loads(file)["characters"]] == ["Kessa"]


@pytest.mark.parametrize("sender", [0, 2])
def test_the_x_card_tells_every_screen_alike_and_is_kept_nowhere(fm, host, bare, sender):
    phones = bare(host, "Ines"), bare(host, "Kessa"), bare(host)
    fm.run("Players' screen")
    fm.activate(fm.window)
    campaign, screen, focus = fm.table.campaign, fm.window.players.screen, fm.window.focusWidget()
    before = campaign.head, campaign.version, host.roster.model_dump_json(), screen.grab().toImage()
    heard = [len(each.heard) for each in phones]
    assert phones[sender].act("xCard") is None
    for each in phones:
        each.part("hello", paused=True)
    assert len({tuple(each.heard[count:]) for each, count in zip(phones, heard, strict=True)}) == 1
    assert (campaign.head, campaign.version, host.roster.model_dump_json()) == before[:3] and not host.dispatch._answers
    assert "X-Card" in fm.words(fm.window) and fm.window.focusWidget() is focus
    paused = screen.grab().toImage()
    assert paused != before[3]
    fm.click("Next turn")
    fm.table.undo()
    screen.showdown.raise_()
    screen.update()
    settle()
    assert screen.grab().toImage() == paused and isinstance(screen.children()[-1], PauseCover)
    fm.click("Clear the X-Card")
    phones[1].part("hello", paused=False)
    assert not screen.findChildren(PauseCover) and "X-Card" not in fm.words(fm.window)
    with Campaign.snapshot(campaign.path) as saved:
        assert saved.player_texts("") == {}


def test_the_fm_is_told_that_a_draft_has_no_weapon_and_where_to_give_one(fm, host, bare):
    host.making.hold_session_zero(True)
    phone = bare(host)
    phone.act("make", what="begin")
    phone.act("make", what="start", name="")
    phone.act("type", key="name", old="", value="Nia")
    assert phone.act("make", what="send") is None
    assert "no weapon or other gear" in fm.words(fm.window.phones.session.requests)
    look_again(fm)
    fm.click("Look…")
    assert "no weapon or other gear" in fm.words(fm.top) and "Arm…" in fm.words(fm.top)
    fm.click("Gear")
    fm.fill("Search, or make one up", "Big gun")
    fm.click("Sheet")
    assert "None of this character's gear is a weapon" in fm.words(fm.top)
    for name in ("Open the ordinary gear to players", "✓ Gear", "Pistol", "Sheet"):
        fm.click(name)
    assert "Arm…" not in fm.words(fm.top)


def test_phones_are_let_in_from_the_window_of_drafts_which_covers_the_requests(fm, host, bare):
    fm.run("Make characters")
    newcomer, other = bare(host), bare(host, phone=OTHER)
    newcomer.act("make", what="begin")
    other.act("claim", card=next(each["card"] for each in other.parts["lobby"]["cards"] if each["name"] == "Kessa"))
    assert "asks to make a character" in fm.words(fm.top) and "2 phones wait" in fm.words(fm.top)
    fm.click(fm.named("Let in", fm.top))
    assert not host.making.drafts.open  # it has only just appeared
    look_again(fm)
    fm.click(fm.named("Let in", fm.top))
    newcomer.part("making", status="writing")
    assert "asks to play Kessa" in fm.words(fm.top)
    fm.click(fm.named("Let in", fm.top))
    until(lambda: "enter" in other.parts["lobby"])
    assert not fm.all_named("Let in", fm.top)
