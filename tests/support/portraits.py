"""Pictures for scripts and card files."""

import base64
import io
import struct
import zlib

from PIL import Image


def png(width=8, height=8):
    content = io.BytesIO()
    Image.new("RGB", (width, height), "teal").save(content, "PNG")
    return content.getvalue()


def bomb(side=60_000):
    """A small PNG whose header claims a vast picture."""
    content = png()
    header = b"IHDR" + struct.pack(">II", side, side) + content[24:29]
    return content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]


def in_base64(content):
    return base64.b64encode(content).decode()
