"""The sample campaign. It has a file of its own among the app's data, apart from real campaigns."""

from typing import TYPE_CHECKING

from covenant_desktop.controller.campaign import Campaign
from covenant_desktop.folders import sample_file
from covenant_desktop.late import late
from covenant_desktop.resources import resource

if TYPE_CHECKING:
    from covenant_desktop.formats.scripts import play, reading
else:
    play = late("covenant_desktop.formats.scripts.play")
    reading = late("covenant_desktop.formats.scripts.reading")


def fresh_sample() -> Campaign:
    """In memory."""
    return play.play_in_memory(reading.read_script(resource("sample.json").read_bytes()))[0]


def open_sample() -> Campaign:
    """As it was left. Raises CampaignError."""
    if not sample_file().exists():
        with fresh_sample() as sample:
            sample.copy_to(sample_file())
    return Campaign.open(sample_file())
