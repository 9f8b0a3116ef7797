"""The storage tests count actions by the damage on one card."""

from covenant_desktop.controller.campaign import Campaign
from rules_core.model.commands import DealDamage


def hit(campaign, times=1, pictures=()):
    for _ in range(times):
        campaign.do(DealDamage((campaign.state.card_named("Scout").id,), 1), pictures=pictures)


def hits(campaign):
    return campaign.state.card_named("Scout").damage.scene


def hits_in(path):
    with Campaign.snapshot(path) as campaign:
        return hits(campaign)
