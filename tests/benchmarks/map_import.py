"""Time and memory of reading generated maps: python -m tests.benchmarks.map_import [--limits]"""

import argparse
import multiprocessing
import os
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from PIL import Image

from covenant_desktop.formats.maps.maps import read_map
from tests.support.map_files import cave, picture, saved, universal_vtt, warren


def _write_warren(path, across, down):
    content = warren(across, down)
    saved(path, content)
    return f"{sum(len(wall) - 1 for wall in content['line_of_sight']) + len(content['portals']):,} pieces of wall"


def _write_cave(path):
    saved(path, cave(100_000))
    return "A smooth cave of 100,000 pieces"


def _write_noise(path):
    """Noise does not compress, so this is about the largest file."""
    side = 11_400
    Image.frombytes("RGB", (side, side), os.urandom(3 * side * side)).save(path, "PNG", compress_level=0)
    saved(path, warren(7, 8, image=path.read_bytes()))
    return f"{path.stat().st_size / 1024**2:.0f} MB, with a PNG of {side * side / 1e6:.0f} megapixels"


def _write_plain(path, kind, down):
    saved(path, universal_vtt(image=picture((10_000, down), kind)))
    return f"A plain {kind} of {down // 100} megapixels"


def _measure(path):
    start = time.process_time()
    found = read_map(path)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)
    return f"{len(found.areas):,} | {len(found.links):,} | {time.process_time() - start:.2f} s | {peak:,.0f} MB"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--limits", action="store_true", help="also the largest files that are taken (writing them needs 4 GB)"
    )
    cases = [(_write_warren, 7, 8), (_write_warren, 20, 27), (_write_warren, 70, 70), (_write_cave,)]
    if parser.parse_args().limits:
        cases += [(_write_plain, "JPEG", 15_000), (_write_plain, "WEBP", 7000), (_write_noise,)]
    print("| Map | Areas | Links | CPU time | Peak memory |\n|---|---|---|---|---|")
    # A process for each step, so that each peak is its own.
    pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1)
    with pool, tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "map.dd2vtt")
        for write, *arguments in cases:
            what = pool.submit(write, path, *arguments).result()
            print(f"| {what} | {pool.submit(_measure, path).result()} |", flush=True)


if __name__ == "__main__":
    main()
