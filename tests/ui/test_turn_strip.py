"""Arranging the turn order in the header."""

from PySide6.QtCore import QPoint

from tests.support.fm import sample_script, settle


def order_of(fm):
    state = fm.saved()
    return [" + ".join(state.cards[who].name for who in place) for place in state.clock.order]


def test_the_turn_order_is_arranged_by_dragging(sit_down):
    fm = sit_down(sample_script(), size=(1700, 900))
    strip = fm.window.header.order

    def chip(index, along=0.5):
        box = strip.chips[index].box
        return strip.mapToGlobal(QPoint(box.left() + int(box.width() * along) - strip.offset, 16))

    fm.drag(chip(4), chip(0, 0.1))
    assert order_of(fm) == ["Oolu", "Kessa", "Ines", "Scavenger 1 + Scavenger 2", "Tobiah"]
    fm.click("Add a latecomer to the turn order")
    fm.choose("Captain Marrow")
    settle()
    fm.drag(chip(5), chip(3))
    assert order_of(fm)[3:] == ["Scavenger 1 + Scavenger 2 + Captain Marrow", "Tobiah"]
    assert fm.table.state.clock.active == (fm.card("Ines").id,)
