"""Tests the page in a wide window, with a mouse and keys, and its chime."""

from rules_core.model.commands import NextTurn, Present
from tests.phones.test_handouts import add
from tests.phones.test_under_a_thumb import attack
from tests.support.browser import in_both_browsers

SIDE_BY_SIDE = """(found) => found.map((each) => document.querySelector(each).getBoundingClientRect())
    .every((box, n, all) => box.width > 300 && box.right <= (all[n + 1]?.left ?? innerWidth))"""
VIEW = "document.querySelector('.map').getAttribute('viewBox').split(' ').map(Number)"
COUNT_NOTES = """() => {
    const { start } = OscillatorNode.prototype;
    window.notes = 0;
    OscillatorNode.prototype.start = function (when) { notes++; start.call(this, when); };
}"""
HIDE = """() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@in_both_browsers
def test_the_sheet_the_map_and_the_journal_are_together_and_take_a_mouse_and_keys(fm, host, phone):
    host.trust(True)
    ines = phone(host, "Ines", width=1366)
    assert ines.run(SIDE_BY_SIDE, ["main", ".map", ".journal"])
    left, _, width, _ = ines.run(VIEW)
    ines.keys("ArrowLeft")
    ines.wait(VIEW, holds=lambda view: view[0] < left)
    ines.keys("=")
    ines.wait(VIEW, holds=lambda view: view[2] < width)
    ines.tap("The whole map", "Tobiah,*")
    ines.sees("Ping here")
    ines.keys("Escape")
    ines.no_longer_sees("Ping here")
    ines.tap("Tobiah,*", "Heal Tobiah*")
    ines.type("Your bid", 20)
    assert ines.run(SIDE_BY_SIDE, ["main", ".map", ".journal"])
    ines.keys("Enter")
    ines.wait("document.querySelector('.journal').innerText.includes('You paid 40')")
    fm.table.do(Present(add(fm, "Plans", "Go left.")))
    ines.sees("Go left.")
    assert ines.run(SIDE_BY_SIDE, ["main", ".journal"])
    ines.keys("Escape")
    ines.no_longer_sees("Go left.")
    ines.resize(412, 700)
    ines.tap("Map", "The whole map", "Tobiah,*")
    assert ines.run("document.querySelectorAll('.map, .journal').length") == 1


def test_axe_finds_nothing_on_a_laptop(fm, host, phone):
    kessa = phone(host, "Kessa", width=1366, theme="light")
    kessa.tap("Captain Marrow,*")
    kessa.sees("Ping here")
    assert kessa.faults() == []


def test_it_chimes_only_if_asked_for_a_turn_and_for_a_bid_even_in_a_hidden_tab(fm, host, phone):
    pages = kessa, quiet = phone(host, "Kessa", width=1366), phone(host, "Kessa")
    for each in pages:
        each.run(COUNT_NOTES)
    quiet.tap("Party")
    kessa.tap("Chime: off")
    kessa.run(HIDE)
    assert kessa.run("notes") == 2
    while fm.card("Kessa").id not in fm.table.live.clock.has_the_turn:
        fm.table.do(NextTurn())
    kessa.wait("notes === 4")
    attack(fm, "Scavenger 1", "Kessa")
    for each in pages:
        each.sees("Scavenger 1 attacks Kessa")
    kessa.tap("Do not defend")
    kessa.sees("a hit")
    assert [each.run("notes") for each in pages] == [6, 0]


@in_both_browsers
def test_digits_go_to_an_open_bids_amount_which_takes_no_focus_until_then(fm, host, phone):
    ines = phone(host, "Ines", width=1366)
    ines.tap("Tobiah,*", "Heal Tobiah*")
    ines.sees("Your bid")
    assert not ines.run("document.activeElement.matches('input')")
    ines.keys("2", "5")
    assert ines.value("Your bid") == "25"
    ines.sees("costs 50")
