"""Only PNG and JPEG are ever decoded from a campaign."""

import pytest
from PySide6.QtGui import QImage

from covenant_desktop.printing.parts import portrait
from covenant_desktop.ui.widgets.pictures import Pictures
from tests.support.map_files import picture
from tests.support.portraits import png

SVG = b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9"/></svg>'


def shown_and_printed(content):
    return Pictures(lambda _: content).pixmap("any", 9), portrait("any", None, lambda _: content, 20, 20)


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_png_and_jpeg_show_and_print(qapp, kind):
    assert None not in shown_and_printed(picture(kind=kind))


@pytest.mark.parametrize("content", [SVG, picture(kind="BMP"), picture(kind="PPM")], ids=["SVG", "BMP", "PPM"])
def test_other_formats_that_qt_reads_are_not_decoded(qapp, content):
    assert not QImage.fromData(content).isNull()
    assert shown_and_printed(content) == (None, None)


def test_hundreds_of_portraits_are_each_read_once_and_again_only_to_show_larger(qapp):
    content, reads = png(512, 512), []
    pictures = Pictures(lambda key: reads.append(key) or content)
    for _ in range(3):
        assert {pictures.pixmap(str(n), 40).width() for n in range(300)} == {64}
    assert len(reads) == 300
    assert [pictures.pixmap("7", width).width() for width in (100, 900, 2000, 20)] == [128, 512, 512, 32]
    assert reads[300:] == ["7"]
