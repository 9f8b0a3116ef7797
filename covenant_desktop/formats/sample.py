"""The sample campaign. It has a file of its own among the app's data, apart from real campaigns."""

from covenant_desktop.controller.campaign import Campaign
from covenant_desktop.folders import sample_file
from covenant_desktop.resources import resource


def fresh_sample() -> Campaign:
    """In memory. It comes ready played, so that the first start loads neither the rules nor the script reader."""
    pictures = (path.read_bytes() for path in sorted(resource("sample").glob("*.png")))
    return Campaign.from_sql(resource("sample.sql").read_text("utf-8"), pictures)


def open_sample() -> Campaign:
    """As it was left. Raises CampaignError."""
    if not sample_file().exists():
        with fresh_sample() as sample:
            sample.copy_to(sample_file())
    return Campaign.open(sample_file())
