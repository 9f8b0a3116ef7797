"""`covenant play`."""

import json
import sys
from pathlib import Path

from covenant_desktop.cli.failure import fail
from covenant_desktop.controller.campaign import CampaignError
from covenant_desktop.formats.scripts.play import MAX_SCRIPT_BYTES, play, read_script
from covenant_desktop.formats.scripts.shapes import ScriptError


def run_play(source: str, campaign: Path | None) -> int:
    try:
        with sys.stdin.buffer if source == "-" else Path(source).open("rb") as file:
            content = file.read(MAX_SCRIPT_BYTES + 1)
    except OSError as error:
        return fail(f"{source} cannot be read: {error.strerror}")
    try:
        results = play(read_script(content), campaign)
    except ScriptError as error:
        return fail(f"{'the script' if source == '-' else source}: {error}")
    except CampaignError as error:
        return fail(error)
    print("[" + ",\n ".join(json.dumps(result, ensure_ascii=False) for result in results) + "]")
    return 0 if all(result["ok"] for result in results) else 1
