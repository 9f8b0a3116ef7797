"""The campaigns that the benchmark plays on."""

import io
import random
from dataclasses import replace

from PIL import Image

from covenant_desktop.controller.campaign import asset_id
from covenant_desktop.formats.pictures import BACKGROUND_SIDE, PORTRAIT_SIDE
from rules_core.bids.bid import Bid
from rules_core.bids.bidder import Bidder
from rules_core.bids.kinds import KINDS
from rules_core.model.cards import Place
from rules_core.model.commands import DealDamage, End, Move, NextTurn, StartScene
from rules_core.model.outcome import Outcome
from rules_core.prepare.commands import Edit
from tests.support.fm import sample_script
from tests.support.tables import campaign_from

AREAS, TOKENS, COLUMNS = 120, 200, 14


def play_until(campaign, actions):
    """Fifty actions to a scene, five scenes to a chapter, ten chapters to a story."""
    chance, state = random.Random(1), campaign.state
    people, spine = [card.id for card in state.characters()], state.area_named("Spine").id
    medicine = KINDS["medicine"]
    while campaign.head < actions:
        clock, (actor, target) = campaign.state.clock, chance.sample(people, 2)
        if clock.phase != "scene":
            command = StartScene(title=f"Scene at {campaign.head}")
        elif (actions - campaign.head) % 50 == 25:
            command = End("scene" if clock.scene < 5 else "chapter" if clock.chapter % 10 else "story")
        else:
            heal = Bid(medicine, Bidder(actor, 5), medicine.resolver, (target,), ("mobile",))
            spot = Place(spine, spot=(chance.randint(1, 15), chance.randint(1, 6)))
            command = chance.choice([NextTurn(), DealDamage((target,), 6), heal, heal, Move(((actor, spot),))])
        assert isinstance(
            campaign.do(command, ("out_of_reach", "needs_leave", "cannot_afford", "incapacitated")), Outcome
        )


def write_long(path, actions):
    with campaign_from(sample_script()) as campaign:
        play_until(campaign, actions)
        campaign.copy_to(path)


def _decks(count, columns, prefix="Area", **more):
    """Areas in a grid, with a door to each neighbour."""
    corners = ((n % columns * 12, n // columns * 9) for n in range(count))
    areas = [
        {"name": f"{prefix} {n}", "outline": [[x, y], [x + 10, y], [x + 10, y + 7], [x, y + 7]], **more}
        for n, (x, y) in enumerate(corners)
    ]
    links = [
        {"a": f"{prefix} {n}", "b": f"{prefix} {n + step}", "kind": "door"}
        for n in range(count)
        for step in (1, columns)
        if n + step < count and (step > 1 or (n + 1) % columns)
    ]
    return areas, links


def _picture(side, grain=512):
    """No two are alike."""
    content = io.BytesIO()
    Image.effect_noise((grain, grain), 30).resize((side, side)).convert("RGB").save(content, "JPEG")
    return content.getvalue()


def _give_picture(campaign, thing, picture, **more):
    outcome = campaign.do(Edit(replace(thing, picture=asset_id(picture), **more)), pictures=[picture])
    assert isinstance(outcome, Outcome)


def write_crowded(path):
    """120 linked areas and 200 tokens, over a picture of the largest size that import keeps."""
    areas, links = _decks(AREAS, COLUMNS)
    crew = {"discipline": 9000, "traits": ["Medicine"], "damage": {"scene": 3000}}
    characters = [{"name": f"Crew {n}", "area": f"Area {n % AREAS}", **crew} for n in range(TOKENS)]
    with campaign_from(
        {"areas": areas, "links": links, "characters": characters, "steps": [{"do": "start_scene"}]}
    ) as campaign:
        (area_map,) = campaign.state.maps.values()
        _give_picture(campaign, area_map, _picture(BACKGROUND_SIDE), picture_box=(-1.0, -10.0, 168.0, 100.0))
        campaign.copy_to(path)


def write_usual(path, times=1):
    """200 cards, 6 maps with backgrounds, 120 areas on the first and 20 portraits, or `times` as many of each.

    Every character is hurt, stands on the first map and takes turns. Raider 0 has 50 kB of notes.
    """
    count, columns = AREAS * times, round(COLUMNS * times**0.5)
    maps = [f"Deck {n}" for n in range(6 * times)]
    areas, links = _decks(count, columns)
    for name in maps[1:]:
        more_areas, more_links = _decks(6, 3, f"{name} room", map=name)
        areas, links = areas + more_areas, links + more_links
    hurt = {"discipline": 9000, "damage": {"scene": 3000}, "traits": ["Medicine", "Melee", "Dodge"]}
    first = 2 * columns + 2  # clear of the map's edge
    crew = [{"name": f"Crew {n}", "area": f"Area {first + n}", **hurt} for n in range(8 * times)]
    raiders = [
        {"name": f"Raider {n}", "side": "raiders", "area": f"Area {(first + 1 + n) % count}", **hurt}
        for n in range(152 * times)
    ]
    raiders[0]["notes"] = "Once a pilot, and never speaks of it.\n" * 1350
    rifle = {"discipline": 40, "form": "weapon", "weapon": {"damage": 20, "range": 1}}
    items = [{"name": f"Rifle {n}", "holder": who["name"], **rifle} for n, who in enumerate([*crew, *raiders][::4])]
    script = {"maps": maps, "areas": areas, "links": links, "characters": [*crew, *raiders], "items": items}
    with campaign_from(script) as campaign:
        for index, area_map in enumerate(campaign.state.maps.values()):
            box = (-1.0, -1.0, columns * 12.0, -(-count // columns) * 9.0) if not index else (-1.0, -1.0, 36.0, 18.0)
            _give_picture(campaign, area_map, _picture(BACKGROUND_SIDE if index < 6 else 2048), picture_box=box)
        for card in campaign.state.characters()[: 20 * times]:
            _give_picture(campaign, card, _picture(PORTRAIT_SIDE, 64))
        campaign.do(StartScene())
        campaign.copy_to(path)
