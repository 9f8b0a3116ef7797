"""An installed app's window on Linux, worked with xdotool."""

import io

import pytest
from PIL import Image

from tests.packaging.screen import SIZE, wait_for
from tests.support.fm import Fm, pictured_sample, sample_script
from tests.support.map_files import saved, two_rooms
from tests.support.pdfs import text_of


def test_a_first_launch_opens_the_sample_and_a_drag_heals(sitting, open_desk, tmp_path):
    # The same window, from the source, says where the tokens are.
    twin = Fm(open_desk(path=pictured_sample(tmp_path)), SIZE)
    start, end = (twin.window.mapFromGlobal(point) for point in (twin.handle("Ines"), twin.token("Tobiah")))
    twin.close()
    sitting.launch()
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
    sitting.turn_to("^Import a map")
    sitting.enter("deck.dd2vtt")
    sitting.turn_to("^Review the map")
    sitting.keep("import-1-review")
    sitting.press("ctrl+Return")
    wait_for(lambda: len(sitting.sample().maps) == 2, "the map to be saved")
    wait_for(lambda: len(sitting.picture().getcolors(2**24)) > plain + 10_000, "the picture to be shown")
    sitting.keep("import-2-map")
    sitting.quit()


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
    sitting.turn_to("^Save as PDF")
    sitting.enter("~/party.pdf")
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
