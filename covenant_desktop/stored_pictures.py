"""The one decoder of a campaign's pictures. A campaign may come from a stranger, so its bytes may be anything."""

from PySide6.QtCore import QBuffer, QByteArray
from PySide6.QtGui import QImage, QImageReader

_FORMATS = {b"\x89PNG\r\n\x1a\n": b"png", b"\xff\xd8\xff": b"jpeg"}


def decoded(content: bytes | None) -> QImage:
    """A null image, unless it is a PNG or a JPEG."""
    for signature, name in _FORMATS.items():
        if content and content.startswith(signature):
            buffer = QBuffer()
            buffer.setData(QByteArray(content))
            reader = QImageReader(buffer, name)
            # Even when told the format, Qt would go on to try every decoder that it has, SVG's included.
            reader.setAutoDetectImageFormat(False)
            return reader.read()
    return QImage()
