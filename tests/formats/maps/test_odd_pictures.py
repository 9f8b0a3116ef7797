"""Colour profiles, broken metadata, and pictures that would take too much."""

import io
import struct
import zlib
from itertools import product

import pytest
from PIL import Image, ImageChops, PngImagePlugin

from covenant_desktop.formats import pictures
from covenant_desktop.formats.reading import BadFile
from tests.support.map_files import picture


def stored(content, side=512):
    return Image.open(io.BytesIO(pictures.shrink(io.BytesIO(content), side).content))


def fixed(*numbers):
    return b"".join(struct.pack(">i", round(number * 65536)) for number in numbers)


def profile(kind, space, connection, **tags):
    """An ICC profile, version 2."""
    table, body, start = b"", b"", 132 + 12 * len(tags)
    for name, content in tags.items():
        table += name.encode() + struct.pack(">II", start + len(body), len(content))
        body += content + bytes(-len(content) % 4)
    header = struct.pack(">I4xI", start + len(body), 0x02100000) + kind + space + connection + bytes(12) + b"acsp"
    return (
        (header.ljust(68, b"\0") + fixed(0.9642, 1, 0.8249)).ljust(128, b"\0")
        + struct.pack(">I", len(tags))
        + table
        + body
    )


def gamma(value):
    return b"curv" + struct.pack(">4xIH", 1, round(value * 256))


def xyz(*numbers):
    return b"XYZ " + bytes(4) + fixed(*numbers)


ADOBE_RGB = profile(
    b"mntr",
    b"RGB ",
    b"XYZ ",
    rXYZ=xyz(0.60974, 0.31111, 0.01947),
    gXYZ=xyz(0.20528, 0.62567, 0.06087),
    bXYZ=xyz(0.14919, 0.06322, 0.74457),
    **dict.fromkeys(("rTRC", "gTRC", "bTRC"), gamma(2.2)),
)
LINEAR_GREY = profile(b"mntr", b"GRAY", b"XYZ ", kTRC=gamma(1))


def press():
    """Its cyan and yellow together are Lab (55, -45, 32), which is about (40, 150, 70) in sRGB."""
    inks = {(0, 0, 0, 0): (255, 128, 128), (1, 0, 1, 0): (140, 128 - 45, 128 + 32)}
    table = b"".join(bytes(inks.get(corner, (0, 128, 128))) for corner in product((0, 1), repeat=4))
    ramp = bytes(range(256))
    lut = b"mft1" + bytes([0, 0, 0, 0, 4, 3, 2, 0]) + fixed(1, 0, 0, 0, 1, 0, 0, 0, 1) + ramp * 4 + table + ramp * 3
    return profile(b"prtr", b"CMYK", b"Lab ", A2B0=lut)


@pytest.mark.parametrize(
    ("kind", "mode", "colour", "icc", "pixel"),
    [
        ("JPEG", "RGB", (91, 149, 77), ADOBE_RGB, (40, 150, 70)),
        ("WEBP", "RGB", (91, 149, 77), ADOBE_RGB, (40, 150, 70)),
        ("PNG", "P", (91, 149, 77), ADOBE_RGB, (40, 150, 70)),
        ("PNG", "RGBA", (91, 149, 77, 200), ADOBE_RGB, (40, 150, 70, 200)),
        ("JPEG", "CMYK", (255, 0, 255, 0), press(), (40, 150, 70)),
        ("PNG", "L", 55, LINEAR_GREY, (128, 128, 128)),
        ("PNG", "RGB", (91, 149, 77), ADOBE_RGB[:150], (91, 149, 77)),
        ("PNG", "RGB", (91, 149, 77), LINEAR_GREY, (91, 149, 77)),
    ],
    ids=["JPEG", "WebP", "palette", "transparent", "CMYK", "grey", "broken profile", "another kind's profile"],
)
def test_colours_become_srgb(kind, mode, colour, icc, pixel):
    image = stored(picture((20, 20), kind, mode, colour, icc_profile=icc, lossless=True, quality=100))
    assert image.getpixel((5, 5)) == pytest.approx(pixel, abs=6)
    assert "icc_profile" not in image.info


def exif_with(*entries):
    return b"Exif\0\0II*\0" + struct.pack("<IH", 8, len(entries)) + b"".join(entries) + bytes(4)


SIDEWAYS = struct.pack("<HHII", 0x0112, 3, 1, 6)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize(
    ("exif", "size"),
    [
        (b"Exif\0\0nonsense here", (80, 40)),
        (b"Exif\0\0II*\0", (80, 40)),
        (exif_with(SIDEWAYS)[:-9], (80, 40)),
        (exif_with(SIDEWAYS, struct.pack("<HHI4s", 0x011A, 2, 4, b"abc")), (40, 80)),
        (exif_with(SIDEWAYS, struct.pack("<HHII", 0x8769, 4, 1, 9999)), (40, 80)),
    ],
    ids=["no header", "no entries", "cut short", "text for a number", "a pointer to nowhere"],
)
def test_broken_exif_gives_the_picture_and_turns_it_if_it_can(kind, exif, size):
    assert stored(picture(kind=kind, exif=exif)).size == size


def with_text(size, packed):
    text = PngImagePlugin.PngInfo()
    text.add_itxt("XML:com.adobe.xmp", "x" * size, zip=packed)
    return picture(pnginfo=text)


@pytest.mark.parametrize("packed", [False, True])
def test_a_png_with_megabytes_of_text_gives_the_picture_without_it(packed):
    image = stored(with_text(5_000_000, packed))
    assert (image.size, image.text) == ((80, 40), {})


def with_chunks(name, body, times):
    chunk = struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))
    return picture()[:33] + chunk * times + picture()[33:]


def with_scans(times):
    content = picture(kind="JPEG", progressive=True)
    return content[:-2] + content[content.rindex(b"\xff\xda") : -2] * times + content[-2:]


def claiming(width, height):
    """A progressive JPEG whose header says that it is this large."""
    return picture(kind="JPEG", progressive=True).replace(
        struct.pack(">BHH", 8, 40, 80), struct.pack(">BHH", 8, height, width)
    )


def lossless_webp_claiming(side):
    content = picture(kind="WEBP", lossless=True)
    return content[:21] + struct.pack("<I", (side - 1) | (side - 1) << 14) + content[25:]


HEAVY = {
    "70 megapixels for WebP": lambda: lossless_webp_claiming(8400),
    "100 megapixels for a progressive JPEG": lambda: claiming(10_001, 10_000),
    "65,535 to a side": lambda: picture((1, 70_000)),
    "110 scans": lambda: with_scans(100),
    "more text than the limit of 128 MB": lambda: with_text(pictures.MAX_TEXT_BYTES + 1, True),
    "tiny parts": lambda: with_chunks(b"tIME", b"", 520_000),
    "too many large texts or colour profiles": lambda: with_chunks(b"iCCP", b"a\0\0" + bytes(200_000), 17),
}


@pytest.mark.parametrize("cause", HEAVY)
def test_past_a_limit_the_cause_is_named(cause):
    with pytest.raises(BadFile, match=cause):
        stored(HEAVY[cause]())


def test_shrinking_in_strips_leaves_no_seam():
    large, content = Image.linear_gradient("L").resize((2101, 3103)).convert("RGB"), io.BytesIO()
    large.save(content, "PNG", compress_level=1)
    small = stored(content.getvalue())
    assert ImageChops.difference(small, large.resize(small.size)).convert("L").getextrema()[1] <= 2
