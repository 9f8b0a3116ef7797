import os
import sys
import threading

import pytest

from covenant_desktop.files import replacing, write_whole

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs modes, symbolic links or named pipes")


def test_a_write_that_fails_halfway_leaves_the_old_file_and_no_scraps(tmp_path):
    target = tmp_path / "sheet.pdf"
    write_whole(target, b"old")
    with pytest.raises(OSError, match="full"), replacing(target) as scratch:
        scratch.write_bytes(b"ne")
        raise OSError("full")
    assert (list(tmp_path.iterdir()), target.read_bytes()) == ([target], b"old")


@posix_only
def test_replacing_keeps_a_link_and_the_files_mode(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    write_whole(link, b"new")
    assert (link.is_symlink(), real.read_bytes(), real.stat().st_mode & 0o777) == (True, b"new", 0o600)


@posix_only
def test_only_a_plain_file_is_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(OSError, match="not a file"):
        write_whole(tmp_path / "pipe", b"new")
    assert (tmp_path / "pipe").is_fifo()


@pytest.mark.skipif(sys.platform != "win32", reason="only there does a reader keep others from a file")
@pytest.mark.parametrize("held", ["old", "new"])
def test_a_scanner_that_holds_a_file_for_a_moment_is_waited_for(tmp_path, held):
    target = tmp_path / "sheet.pdf"
    target.write_bytes(b"old")
    with replacing(target) as scratch:
        scratch.write_bytes(b"new")
        threading.Timer(0.3, (target if held == "old" else scratch).open("rb").close).start()
    assert (list(tmp_path.iterdir()), target.read_bytes()) == ([target], b"new")
