"""Takes the manual's pictures of the window and of print again: `python -m tests.support.doc_pictures`."""

import asyncio
import os
import sys
import tempfile
from pathlib import Path

import qasync
from PIL import Image, ImageQt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from covenant_desktop.controller.table_controller import TableController
from covenant_desktop.formats.maps.maps import read_map
from covenant_desktop.formats.maps.review import divided
from covenant_desktop.formats.sample import open_sample
from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.importing.review_dialog import MapReview
from covenant_desktop.ui.player_screen.screen import PlayerScreen
from covenant_desktop.ui.shell.screenshot import picture_of
from covenant_desktop.ui.widgets.theme import apply_theme
from tests.support.first_scene import first_scene
from tests.support.fm import Fm
from tests.support.map_files import ring, saved, universal_vtt
from tests.support.pdfs import page_images, page_texts, run

IMAGES = Path(__file__).parents[2] / "docs/images"


def save_small(picture, name):
    """Saves a picture in 256 colours, which takes about a third of the room."""
    picture = picture.convert("RGB")
    palette = picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1)
    picture.quantize(palette=palette).save(IMAGES / f"{name}.png", optimize=True)


def take_printed(campaign, folder):
    pdf = folder / "party.pdf"
    run(sys.executable, "-m", "covenant_desktop", "print", campaign, pdf, "--paper", "a4")
    pages = list(zip(page_texts(pdf), page_images(pdf, folder), strict=True))
    for name, words in (("sheet", "Kessa"), ("item-cards", "held by Kessa")):
        save_small(next(image for text, image in pages if words in text), name)


def take_the_review(fm, folder):
    hull = [(8, 4), (38, 4), (38, 16), (8, 16), (4, 10), (8, 4)]
    bulkheads = [[(x, 4), (x, 16)] for x in (11, 24)] + [[(11, y), (24, y)] for y in (9, 11)]
    cabins = [[(17, 4), (17, 9)], [(17, 11), (17, 16)], ring(21, 13, 3, 3)]
    doors = [((x, 9.5), (x, 10.5)) for x in (11, 24)] + [((x, y), (x + 1, y)) for x in (14, 19) for y in (9, 11)]
    ship = universal_vtt([hull, *bulkheads, *cabins], doors, [((24, 6), (24, 7))], size=(42, 20))
    review = MapReview(fm.desk, fm.window, divided(read_map(saved(folder / "Freighter.uvtt", ship))))
    review.resize(1200, 700)
    review.open()
    QTest.qWait(500)
    save_small(ImageQt.fromqpixmap(review.grab()), "map-review")
    review.reject()
    fm.activate(fm.window)


def take(fm):
    def save(name):
        fm.window.map.flashes.settle()
        save_small(ImageQt.fromqpixmap(fm.window.grab()), name)

    fm.drag(fm.handle("Kessa"), fm.token("Scavenger 1"))
    fm.type("30\t20")
    save("attack")
    fm.press("Escape")

    fm.drag(fm.handle("Ines"), fm.token("Tobiah"))
    fm.type(60)
    fm.click(fm.named("Medicine", fm.page))
    fm.start_drag(fm.handle("Ines"), fm.token("Tobiah"))
    save("heal")
    fm.let_go(fm.token("Tobiah"))
    fm.press("Return")
    save_small(ImageQt.fromqimage(picture_of(PlayerScreen(fm.table))), "players")
    fm.activate(fm.window)

    fm.drag(fm.handle("Kessa"), fm.floor("Cargo bay"))
    fm.press("Return")
    fm.drag(fm.handle("Tobiah"), fm.token("Mule"))
    fm.click("Jury Rig")
    fm.press("Return")
    fm.click("End the scene…")
    save("ending")
    fm.press("Return")

    fm.press("Ctrl+Return")
    fm.press("F7")
    fm.drag(fm.handle("Ines"), fm.token("Captain Marrow"))
    fm.type("40\t27")
    QTest.qWait(500)  # for the backdrop, which is decoded on another thread
    save("parley")
    fm.press("Escape")
    fm.press("Ctrl+Z")
    fm.window.left.turn_to(fm.window.cards)

    apply_theme("light")
    fm.click(fm.listed("Kessa"))
    fm.click("Edit")
    fm.press("E")
    fm.start_drag(fm.floor("Med bay"), fm.floor("Reactor"))
    save("preparing")
    fm.press("Escape")
    fm.let_go(fm.floor("Reactor"))
    fm.press("V")

    apply_theme("dark")
    fm.window.resize(1200, 720)  # so that its words can be read in the guide's narrow page
    for name in first_scene(fm):
        QTest.qWait(500)  # for the backdrop, and for tokens to arrive
        save(name)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"COVENANT_HOME": home, "QT_QPA_PLATFORM": "offscreen"}
        asyncio.set_event_loop(qasync.QEventLoop(QApplication([]), already_running=True))
        apply_theme("dark")
        with open_sample() as sample:
            take_printed(sample.path, Path(home))
            fm = Fm(Desk(TableController(sample)), (1440, 900))
            take_the_review(fm, Path(home))
            take(fm)
