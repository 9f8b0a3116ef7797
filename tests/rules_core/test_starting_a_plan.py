"""The start of a planned scene tells players only of those whom they saw before it, or see after it."""

from dataclasses import replace
from random import Random

from rules_core.decide import decide
from rules_core.model.cards import Place
from rules_core.model.commands import StartScene
from rules_core.model.game_time import CastMember
from rules_core.model.outcome import Outcome
from rules_core.players.sight import EVERYONE, sees
from tests.support.tables import state_from

TABLE = state_from(
    {
        "maps": ["Ship", "Fort"],
        "areas": [
            {"name": "Hold", "map": "Ship"},
            {"name": "Locker", "map": "Ship", "hidden": True},
            {"name": "Hall", "map": "Fort"},
            {"name": "Cellar", "map": "Fort", "unexplored": True},
            {"name": "Vault", "map": "Fort", "hidden": True},
        ],
        "characters": [
            {"name": "Ada", "discipline": 90, "area": "Hold"},
            *({"name": name, "discipline": 50, "side": "foes", "area": "Hall"} for name in ("Wraith", "Ogre", "Imp")),
        ],
        "scenes": [{"title": "Raid", "map": "Fort"}],
    }
)
(PLAN,) = TABLE.plans.values()


def started(state, map_id, starts):
    plan = replace(PLAN, map=map_id, cast=tuple(CastMember(who, start) for who, start in starts))
    return decide(replace(state, plans={plan.id: plan}), StartScene(plan=plan.id))


def told(outcome):
    return " ".join(note.public for note in outcome.notes if note.public)


def test_one_who_slips_into_a_secret_room_is_told_of_only_if_players_were_watching():
    start = [(TABLE.card_named("Wraith").id, Place(TABLE.area_named("Vault").id))]
    watching = replace(TABLE, clock=replace(TABLE.clock, live_map=PLAN.map))
    assert "Wraith" not in told(started(TABLE, PLAN.map, start))
    assert "Wraith leaves the map." in told(started(watching, PLAN.map, start))


def test_wherever_the_cast_stood_and_starts_nobody_unseen_is_named():
    random, unseen = Random(1), 0
    areas = [Place(area) for area in (None, *TABLE.areas)]
    places = [None, *areas, *(Place(holder=who) for who in TABLE.cards)]
    for _ in range(500):
        before = replace(TABLE, cards={c.id: replace(c, place=random.choice(areas)) for c in TABLE.cards.values()})
        starts = [(who, random.choice(places)) for who in random.sample([*TABLE.cards], 3)]
        if isinstance(outcome := started(before, random.choice([None, *TABLE.maps]), starts), Outcome):
            for who, card in TABLE.cards.items():
                if not any(sees(state, EVERYONE, state.cards[who]) for state in (before, outcome.state)):
                    assert card.name not in told(outcome)
                    unseen += 1
    assert unseen > 200
