"""Only PNG and JPEG are ever decoded from a campaign."""

import pytest
from PySide6.QtGui import QImage

from covenant_desktop.printing.parts import portrait
from covenant_desktop.ui.widgets.pictures import Pictures
from tests.support.map_files import picture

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
