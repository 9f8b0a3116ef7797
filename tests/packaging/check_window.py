"""An installed app's window, on Linux or under Wine, worked with xdotool."""

import io

import pytest
from PIL import Image
from PySide6.QtCore import QPoint

from tests.packaging.screen import SIZE, wait_for
from tests.packaging.sitting import MAIN
from tests.support.fm import Fm, pictured_sample, sample_script, settle
from tests.support.map_files import saved, two_rooms, warren
from tests.support.pdfs import text_of


def test_a_first_launch_opens_the_sample_and_a_drag_heals(sitting, open_desk, tmp_path):
    sitting.launch()
    # The same window, from the source, says where the tokens are.
    left, top, *size = sitting.box(MAIN)
    twin = Fm(open_desk(path=pictured_sample(tmp_path)), size)
    if sitting.installed.on_windows:
        twin.window.menuBar().setFixedHeight(19)  # there the menus have the system's font, which is smaller
        settle()
    spots = (twin.handle("Ines"), twin.token("Tobiah"))
    start, end = (twin.window.mapFromGlobal(spot) + QPoint(left, top) for spot in spots)
    twin.close()
    before = sitting.sample().card_named("Tobiah").free
    sitting.move_to(start)
    sitting.xdotool("mousedown", 1)
    sitting.move_to((start + end) / 2)
    sitting.move_to(end)
    sitting.keep("heal-1-drag")
    sitting.xdotool("mouseup", 1)
    sitting.keep("heal-2-bid")
    sitting.enter("30")
    sitting.keep("heal-3-done")
    sitting.quit()
    assert sitting.sample().card_named("Tobiah").free == before + 30


def test_a_map_is_imported_by_the_worker_and_its_picture_shown(sitting):
    # Too many colours for PNG, so the app stores it as JPEG, which Qt needs a plugin to show.
    ramp, webp = Image.linear_gradient("L"), io.BytesIO()
    Image.merge("RGB", (ramp, ramp.rotate(90), ramp.rotate(180))).resize((1280, 640)).save(webp, "WEBP")
    saved(sitting.installed.home / "deck.dd2vtt", two_rooms(image=webp.getvalue()))
    sitting.launch()
    plain = len(sitting.picture().getcolors(2**24))
    sitting.run("Import a map")
    sitting.choose_file("^Import a map", "deck.dd2vtt")
    sitting.turn_to("^Review the map")
    sitting.keep("import-1-review")
    sitting.press("ctrl+Return")
    wait_for(lambda: len(sitting.sample().maps) == 2, "the map to be saved")
    wait_for(lambda: len(sitting.picture().getcolors(2**24)) > plain + 10_000, "the picture to be shown")
    sitting.keep("import-2-map")
    sitting.quit()


def test_a_cancelled_import_adds_nothing_and_does_not_hold_up_quitting(sitting):
    saved(sitting.installed.home / "warren.dd2vtt", warren(60, 60))
    sitting.launch()
    sitting.run("Import a map")
    sitting.choose_file("^Import a map", "warren.dd2vtt")
    sitting.click_from_corner("^Importing", QPoint(45, 32))  # Cancel
    wait_for(lambda: not sitting.find("^Importing"), "the import to end")
    assert not sitting.find("^Review the map|cannot be imported")
    sitting.quit()
    assert len(sitting.sample().maps) == 1


def test_the_party_is_saved_as_a_pdf(sitting, open_desk):
    twin = Fm(open_desk(sample_script()), SIZE)
    twin.press("Ctrl+P")
    button = twin.top.rect().bottomRight() - twin.top.mapFromGlobal(twin.point_of(twin.top.pdf_button))
    twin.top.reject()
    twin.close()
    pdf = sitting.installed.home / "party.pdf"
    sitting.launch()
    sitting.press("ctrl+p")
    sitting.turn_to("^Print")
    sitting.keep("print-1-preview")

    def asked_where():
        # The button does nothing until the pages are laid out.
        sitting.click_from_corner("^Print", button)
        return sitting.find("^Save as PDF")

    wait_for(asked_where, "the file dialog")
    sitting.choose_file("^Save as PDF", pdf.name)
    wait_for(pdf.exists, "the PDF")
    assert "Tobiah" in text_of(pdf)


def test_help_works_offline(sitting):
    sitting.launch()
    for action, title in (("Guide", "^Guide"), ("Rules reference", "^Rules reference"), ("About Cov", "^About")):
        sitting.run(action)
        sitting.turn_to(title)
        sitting.keep(f"help-{title[1:6].lower()}")
        sitting.press("Escape")
    sitting.quit()


@pytest.mark.parametrize("library_path", [None, "/opt/mine"])
def test_a_program_that_the_app_starts_gets_the_users_environment(sitting, library_path):
    if sitting.installed.on_windows:
        pytest.skip("only Linux's bundle changes the environment")
    home, environment = sitting.installed.home, sitting.installed.environment
    stand_in = home.parent / "xdg-open"  # Qt cannot start it from a folder with a space in its name
    stand_in.write_text('#!/bin/sh\nenv > "$HOME/partial" && mv "$HOME/partial" "$HOME/seen"\n')
    stand_in.chmod(0o755)
    environment["PATH"] = f"{environment['HOME'].rpartition('/')[0]}:{environment['PATH']}"
    environment |= {"LD_LIBRARY_PATH": library_path} if library_path else {}
    sitting.launch()
    sitting.run("Open the log folder")
    wait_for((home / "seen").exists, "xdg-open to be started")
    seen = dict(line.partition("=")[::2] for line in (home / "seen").read_text().splitlines())
    assert (seen.get("LD_LIBRARY_PATH"), seen.get("QT_PLUGIN_PATH")) == (library_path, None)
    sitting.quit()
