"""Freeze the app into dist/covenant/, and wrap it for this system."""

import argparse
import hashlib
import os
import platform
import shutil
import sys
import time
from pathlib import Path
from subprocess import call, check_call

from debian_package import build_deb

from covenant_desktop import __version__
from covenant_desktop.folders import APP

HERE = Path(__file__).resolve().parent
WORK, DIST = HERE.parent / "build/package", HERE.parent / "dist"
BUNDLE = DIST / "covenant"
STEM = f"{APP}-{__version__}"


def freeze() -> None:
    # Inflating the modules would slow every start, and the packages are compressed anyway.
    os.environ["PYINSTALLER_ZLIB_COMPRESSION_LEVEL"] = "0"
    places: list[str | Path] = ["--workpath", WORK, "--distpath", DIST]
    check_call([sys.executable, "-m", "PyInstaller", "--log-level=WARN", *places, HERE / "covenant.spec"])
    shutil.copy(HERE.parent / "LICENSE", BUNDLE / "LICENSE.txt")
    if sys.platform == "linux":
        # A Python built from source keeps its debug symbols, and the path that it was installed to.
        # Wheels' libraries are left alone: `strip` corrupts some that auditwheel has patched.
        pythons = [*BUNDLE.glob("_internal/libpython*"), *BUNDLE.glob("_internal/python3*/lib-dynload/*.so")]
        check_call(["strip", "--strip-unneeded", *pythons])
        check_call(["patchelf", "--remove-rpath", *pythons])


def for_linux() -> list[Path]:
    archive = DIST / f"{STEM}-linux-{platform.machine()}.tar.gz"
    # The S keeps the renaming away from the targets of symbolic links.
    options = ["--owner=0", "--group=0", "--numeric-owner", "--sort=name", f"--transform=s,^covenant,{STEM},S"]
    check_call(["tar", "-czf", archive, *options, "-C", DIST, BUNDLE.name])
    return [archive, build_deb(BUNDLE, WORK / "deb", DIST)]


def for_windows(quick: bool) -> list[Path]:
    compiler = shutil.which("iscc") or Path(os.environ["PROGRAMFILES(X86)"], "Inno Setup 6/ISCC.exe")
    name = f"{STEM}-windows-setup"
    options = [f"/DVersion={__version__}", f"/DBundle={BUNDLE}", f"/O{DIST}", f"/F{name}"]
    options.append(f"/DPacking={'zip/1' if quick else 'lzma2/max'}")
    check_call([compiler, "/Q", *options, HERE / "windows/installer.iss"])
    return [DIST / f"{name}.exe"]


def for_macos() -> list[Path]:
    image, volume, app = DIST / f"{STEM}-macos-{platform.machine()}.dmg", WORK / "dmg", "Covenant Companion.app"
    volume.mkdir()
    check_call(["ditto", DIST / app, volume / app])  # keeps the links and the ad-hoc signature
    (volume / "Applications").symlink_to("/Applications")
    options = ["-ov", "-volname", "Covenant Companion", "-srcfolder", str(volume), "-format", "UDZO"]
    for pause in (0, 5, 15, 45):  # "Resource busy", while the system scans the new files
        time.sleep(pause)
        if call(["hdiutil", "create", *options, image]) == 0:
            return [image]
    sys.exit("hdiutil could not make the disk image.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bundle-only", action="store_true")
    parser.add_argument("--quick", action="store_true", help="hardly compress the Windows installer")
    asked = parser.parse_args()
    os.umask(0o022)
    for folder in (WORK, DIST):
        shutil.rmtree(folder, ignore_errors=True)
    freeze()
    if asked.bundle_only:
        return
    wrappers = {"linux": for_linux, "win32": lambda: for_windows(asked.quick), "darwin": for_macos}
    packages = wrappers[sys.platform]()
    sums = "".join(f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.name}\n" for path in packages)
    (DIST / "SHA256SUMS").write_text(sums, "utf-8", newline="\n")
    for path in packages:
        print(f"{path} ({path.stat().st_size / 2**20:.1f} MiB)")


if __name__ == "__main__":
    main()
