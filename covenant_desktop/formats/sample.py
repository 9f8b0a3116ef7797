"""The sample campaign. It has a file of its own among the app's data, apart from real campaigns."""

from covenant_desktop.controller.campaign import Campaign
from covenant_desktop.folders import sample_file
from covenant_desktop.resources import resource


def fresh_sample() -> Campaign:
    """In memory."""
    from covenant_desktop.formats.scripts.play import play_in_memory, read_script

    return play_in_memory(read_script(resource("sample.json").read_bytes()))[0]


def open_sample() -> Campaign:
    """As it was left. Raises CampaignError."""
    if not sample_file().exists():
        with fresh_sample() as sample:
            sample.copy_to(sample_file())
    return Campaign.open(sample_file())
