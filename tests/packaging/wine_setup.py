"""What goes into Wine's chroot. It is made afresh whenever this file changes."""

import os
import re
import shutil
import subprocess

from tests.packaging.kept import PYTHON_VERSION, export_head, install_wheels
from tests.packaging.wine import EMULATED, FONTS, INNO, POPPLER, PREFIX, PYTHON, SOURCE, running_wine

_X11 = ("libxcursor1", "libxi6", "libxrandr2", "libxinerama1", "libxcomposite1", "libxrender1", "libxfixes3")
_FONTS = ("fonts-wine", "fonts-liberation", "fonts-noto-core", "fonts-noto-cjk")
_SCRIPTS = ("Arabic", "Hebrew", "Devanagari", "Thai", "Symbols", "Symbols2")
_SYSTEM32 = f"{PREFIX}/drive_c/windows/system32"


def _unpack(system, *packages):
    """Into /unpacked. Installing box64 would register it with the kernel."""
    system.outside("/unpacked").mkdir(exist_ok=True)
    system.apt("download", "-oAPT::Sandbox::User=root", *packages, folder="/unpacked")
    for deb in list(system.outside("/unpacked").glob("*.deb")):
        subprocess.run(["dpkg-deb", "--extract", deb, deb.parent], check=True)
        subprocess.run(["dpkg-deb", "--control", deb, deb.parent / deb.stem], check=True)
        deb.unlink()


def _take(system, *paths):
    system.as_root("cp", "--archive", "--remove-destination", "--parents", *paths, "/", folder="/unpacked")


def _wine(system):
    for architecture in ("amd64", "i386"):
        system.as_root("dpkg", "--add-architecture", architecture)
    system.apt("update")
    # Under box64, this Wine only brings the native libraries that stand in for those of x86-64.
    system.apt(
        "install",
        "wine",
        "wine64",
        "python3",
        "libcups2t64",
        "libxxf86vm1",
        "binutils-mingw-w64-x86-64",
        *_X11,
        *_FONTS,
    )
    if EMULATED:
        runtime = ("libunwind8:amd64", "libgcc-s1-amd64-cross", "libstdc++6-amd64-cross")
        _unpack(system, "box64", "wine64:amd64", "libwine:amd64", *runtime)
        _take(system, "usr/bin/box64", "etc/box64.box64rc", "usr/x86_64-linux-gnu", "usr/lib/x86_64-linux-gnu")
        _take(system, "usr/lib/wine/wine64", "usr/lib/wine/wineserver64", "usr/share/wine")
        server = '#!/bin/sh\nexec box64 /usr/lib/wine/wineserver64 "$@"\n'
        system.outside("/usr/lib/wine/wineserver").write_text(server)
    # Inno Setup is a 32-bit program. Given their DLLs, the 64-bit Wine runs those too.
    _unpack(system, "libwine:i386")
    dlls = system.outside("/unpacked/usr/lib/i386-linux-gnu/wine/i386-windows")
    shutil.copytree(dlls, system.outside("/usr/lib/x86_64-linux-gnu/wine/i386-windows"), dirs_exist_ok=True)
    for script in system.outside("/unpacked").glob("libwine_*_amd64/postinst"):
        system.as_root("sh", system.inside(script), "configure")  # makes zlib1.dll
    shutil.rmtree(system.outside("/unpacked"))


def _fonts(system):
    """For Qt's offscreen platform, which reads one folder and no .ttc file."""
    debians, folder = system.outside("/usr/share/fonts"), system.outside(FONTS)
    shutil.copytree(debians / "truetype/liberation", folder)
    for script in _SCRIPTS:
        shutil.copy(debians / f"truetype/noto/NotoSans{script}-Regular.ttf", folder)
    shutil.copy(debians / "opentype/noto/NotoSansCJK-Regular.ttc", folder / "NotoSansCJK-Regular.otf")


def _from_conda(folder, *packages):
    create = ["micromamba", "create", "--quiet", "--yes", "--platform=win-64", "--channel=conda-forge"]
    subprocess.run([*create, "--prefix", folder, *packages], env=os.environ | {"CONDA_OVERRIDE_WIN": "10"}, check=True)


def _icu(system):
    """Qt needs the icuuc.dll of Windows, which Wine lacks. ICU's own has its version on the end of every name."""
    (real,) = system.outside(f"{POPPLER}/Library/bin").glob("icuuc[0-9]*.dll")
    version = real.stem.removeprefix("icuuc")
    for part in ("uc", "dt"):
        shutil.copy(real.with_name(f"icu{part}{version}.dll"), system.outside(_SYSTEM32))
    listing = system.as_root("x86_64-w64-mingw32-objdump", "--private-headers", system.inside(real))
    names = sorted(set(re.findall(rf"\s(\w+)_{version}$", listing, re.MULTILINE)))
    forwards = "".join(f"{name} = {real.stem}.{name}_{version}\n" for name in names)
    system.outside("/tmp/icuuc.def").write_text(f"EXPORTS\n{forwards}")
    system.as_root("x86_64-w64-mingw32-ld", "--shared", "--entry=0", "-o", f"{_SYSTEM32}/icuuc.dll", "/tmp/icuuc.def")


def _no_colour_profile(system):
    """If the monitor has one, Qt calls a function that Wine lacks."""
    for profile in system.outside(f"{_SYSTEM32}/spool/drivers/color").iterdir():
        profile.unlink()


def _inno_setup(system):
    """Neither Debian nor conda-forge has it, so it is npm's copy, pinned by its hash. None of the wrapper is run."""
    folder = system.outside(INNO)
    shutil.copytree("tests/packaging/inno", folder)
    subprocess.run(["npm", "ci", "--no-audit", "--no-fund", "--ignore-scripts"], cwd=folder, check=True)


def install_source(system):
    """HEAD, and the Windows wheels that it pins."""
    export_head(system.outside(SOURCE))
    install_wheels(system.outside(SOURCE), system.outside(f"{PYTHON}/Lib/site-packages"), "x86_64-pc-windows-msvc")
    # Debian's Python does this far quicker than an emulated one. Some files there are not meant to compile.
    compile_all = f"python3 -m compileall -qq -j0 {PYTHON}/Lib {SOURCE} || true"
    system.as_root("sh", "-c", compile_all)


def prepare(system):
    _wine(system)
    _fonts(system)
    # Apart, so that PyInstaller never sees poppler's DLLs.
    _from_conda(system.outside(PYTHON), f"python={PYTHON_VERSION}", "pip")
    _from_conda(system.outside(POPPLER), "poppler", "icu")
    _inno_setup(system)
    with running_wine(PREFIX):
        pass  # the first start fills the prefix
    runtime = system.outside(f"{_SYSTEM32}/ucrtbase.dll")
    runtime.unlink()
    shutil.copy(system.outside(f"{PYTHON}/ucrtbase.dll"), runtime)
    _icu(system)
    _no_colour_profile(system)
    install_source(system)
    with running_wine(PREFIX) as wine:
        wine.python("-m", "pip", "install", "--quiet", "--no-index", "--no-deps", "--no-build-isolation", "-e", ".")
