"""The sample campaign. It has a file of its own among the app's data, apart from real campaigns."""

from dataclasses import replace
from typing import TYPE_CHECKING

from covenant_desktop.controller.campaign import Campaign, asset_id
from covenant_desktop.folders import sample_file
from covenant_desktop.late import late
from covenant_desktop.resources import resource
from rules_core.model.state import Settings, State
from rules_core.prepare.commands import Batch, EditSettings

if TYPE_CHECKING:
    from covenant_desktop.formats.scripts import play, reading, setup
else:
    play = late("covenant_desktop.formats.scripts.play")
    reading = late("covenant_desktop.formats.scripts.reading")
    setup = late("covenant_desktop.formats.scripts.setup")

DECK_BOX = (-3.0, -1.25, 48.5, 30.0)  # where the deck plan lies, in squares


def fresh_sample() -> Campaign:
    """In memory. Its pictures join the script after it is checked, since checking them would load Pillow."""
    script = reading.read_script(resource("sample.json").read_bytes())
    for card in (*script.setup.characters, *script.setup.items):
        portrait = resource(f"sample/{card.name.lower().replace(' ', '-')}.png")
        card.picture = portrait.read_bytes() if portrait.exists() else None
    deck, table = resource("sample/deck.png").read_bytes(), setup.additions(script.setup, State())
    table = replace(table, maps=(replace(table.maps[0], picture=asset_id(deck), picture_box=DECK_BOX),))
    first = Batch("Set up the table", (EditSettings(Settings(script.setup.title or "")), table))
    campaign = Campaign.in_memory(first, [deck, *setup.pictures_in(script.setup)])
    play.play_steps(campaign, script)
    return campaign


def open_sample() -> Campaign:
    """As it was left. Raises CampaignError."""
    if not sample_file().exists():
        with fresh_sample() as sample:
            sample.copy_to(sample_file())
    return Campaign.open(sample_file())
