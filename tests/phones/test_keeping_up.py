"""A view that is mended after each action is the one that would be made afresh."""

import random
from dataclasses import replace

import pytest

from covenant_desktop.controller.audience import Audience
from covenant_desktop.phones.table_parts import TableParts
from covenant_desktop.ui.canvas.arrangement import arrange
from rules_core.model.cards import Condition, Place
from rules_core.model.commands import (
    AddCondition,
    DealDamage,
    EditCondition,
    End,
    Move,
    NextTurn,
    SetHidden,
    StartScene,
)
from rules_core.players.known import known_state, plainest
from rules_core.players.sight import Viewer
from rules_core.players.touched import touched
from rules_core.players.view import view_for
from rules_core.prepare.commands import Edit
from tests.support.fm import sample_script
from tests.support.secrets import with_secrets
from tests.support.tables import campaign_from


def any_command(chance, state):
    card, other = chance.sample(list(state.cards.values()), 2)
    area, spot = chance.choice(list(state.areas)), chance.choice([None, (2.0, 3.0)])
    usual = [
        NextTurn(),
        DealDamage((card.id,), chance.choice([5, 60])),
        Move(((chance.choice(state.characters()).id, Place(area, spot=spot)),)),
        Move(((state.card_named("Mule").id, Place(area)),)),
        AddCondition((card.id,), Condition("Dazed", known=chance.random() < 0.5)),
        EditCondition(card.id, "Dazed", None),
    ]
    rare = [
        Move(((card.id, chance.choice([Place(holder=other.id), Place(holder=state.card_named("Mule").id), Place()])),)),
        SetHidden((chance.choice([card.id, area]),), chance.random() < 0.4),
        Edit(replace(card, side=chance.choice(["", "party", "foes"]), numbers_shown=chance.random() < 0.3)),
        Edit(replace(state.areas[area], unexplored=chance.random() < 0.3)),
        End("scene") if state.clock.phase == "scene" else StartScene(),
    ]
    return chance.choice(usual * 2 + rare)


@pytest.mark.parametrize(("seed", "plays"), list(enumerate((["Ines"], ["Kessa", "Captain Marrow"], ["Oolu"]))))
def test_a_mended_view_is_the_fresh_one(seed, plays):
    chance, mended = random.Random(seed), 0
    with campaign_from(with_secrets(sample_script())) as campaign:
        viewer = Viewer(frozenset(campaign.state.card_named(name).id for name in plays))
        audience = Audience(campaign, viewer)
        kept = TableParts(audience, arrange)
        for _ in range(300):
            before = campaign.state
            campaign.undo() if chance.random() < 0.05 else campaign.do(any_command(chance, before))
            state, fresh = campaign.state, TableParts(audience, arrange)
            mended += bool(touched(before, state))
            kept.refresh()
            fresh.refresh()
            assert (kept.parts, kept.cards) == (fresh.parts, fresh.cards)
            assert audience.known == known_state(state, viewer)
            assert view_for(state, plainest(state, viewer)) == view_for(state, viewer)
    assert mended > 80
