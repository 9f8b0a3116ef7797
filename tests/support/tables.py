"""Tables for tests, set up by scripts."""

import json
import subprocess
import sys
import tomllib
from pathlib import Path

from covenant_desktop.formats.scripts.play import play, play_in_memory
from covenant_desktop.formats.scripts.reading import read_script

FIXTURES = Path(__file__).parent.parent / "fixtures"
COVENANT = [sys.executable, "-m", "covenant_desktop"]


def worked_table(**more):
    """The table that the worked cases start from, as a script."""
    return tomllib.loads((FIXTURES / "cases/table.toml").read_text("utf-8")) | more


def fight_table(**more):
    return tomllib.loads((FIXTURES / "cases/fight-table.toml").read_text("utf-8")) | more


def as_script(script):
    return read_script(json.dumps(script).encode())


def campaign_from(script):
    campaign, results = play_in_memory(as_script(script))
    assert all(result["ok"] for result in results), results
    return campaign


def state_from(script):
    with campaign_from(script) as campaign:
        return campaign.state


def write_campaign(path, script):
    results = play(as_script(script), path)
    assert all(result["ok"] for result in results), results
    return path


def covenant(*arguments, stdin=None):
    return subprocess.run([*COVENANT, *map(str, arguments)], input=stdin, capture_output=True, encoding="utf-8")
