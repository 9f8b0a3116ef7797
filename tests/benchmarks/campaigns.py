"""The campaigns that the benchmark plays on."""

import io
import random
from dataclasses import replace

from PIL import Image

from covenant_desktop.controller.campaign import asset_id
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


def write_crowded(path):
    """120 linked areas and 200 tokens, over a picture of the largest size that import keeps."""

    def corner(n):
        return n % COLUMNS * 12, n // COLUMNS * 9

    script = {
        "areas": [
            {"name": f"Area {n}", "outline": [[x, y], [x + 10, y], [x + 10, y + 7], [x, y + 7]]}
            for n, (x, y) in enumerate(map(corner, range(AREAS)))
        ],
        "links": [
            {"a": f"Area {n}", "b": f"Area {n + step}", "kind": "door"}
            for n in range(AREAS)
            for step in (1, COLUMNS)
            if n + step < AREAS and (step > 1 or (n + 1) % COLUMNS)
        ],
        "characters": [
            {
                "name": f"Crew {n}",
                "discipline": 9000,
                "area": f"Area {n % AREAS}",
                "traits": ["Medicine"],
                "damage": {"scene": 3000},
            }
            for n in range(TOKENS)
        ],
        "steps": [{"do": "start_scene"}],
    }
    picture = io.BytesIO()
    Image.effect_noise((512, 512), 30).resize((4096, 4096)).convert("RGB").save(picture, "JPEG")
    with campaign_from(script) as campaign:
        (area_map,) = campaign.state.maps.values()
        pictured = replace(area_map, picture=asset_id(picture.getvalue()), picture_box=(-1.0, -10.0, 168.0, 100.0))
        campaign.do(Edit(pictured), pictures=[picture.getvalue()])
        campaign.copy_to(path)
