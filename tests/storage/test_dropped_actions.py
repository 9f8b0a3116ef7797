"""Whatever was undone and then acted over can be got back."""

from random import Random

import pytest

from covenant_desktop.controller.campaign import (
    Campaign,
    CampaignError,
    LogQuery,
    asset_id,
    backups_of,
    copy_campaign,
)
from rules_core.model.commands import DealDamage
from tests.storage.scout import hit, hits_in


def history_of(campaign):
    return [campaign.state_at(action) for action in range(1, campaign.head + 1)], campaign.log(LogQuery())


@pytest.mark.parametrize("seed", range(3))
def test_every_branch_comes_back_with_its_whole_history_however_they_nest(campaign, path, tmp_path, seed):
    random, cards, expected = Random(seed), list(campaign.state.cards), []

    def act():
        campaign.do(DealDamage((random.choice(cards),), random.randint(1, 9)))

    for _ in range(8):
        for _ in range(random.randint(0, 3)):
            act()
        expected.append((history_of(campaign), campaign.dropped()))
        for _ in range(random.randint(1, 5)):
            campaign.undo()
        act()
    for branch, (history, dropped_before) in zip(reversed(campaign.dropped()), expected, strict=True):
        copy_campaign(path, tmp_path / f"{branch.id}.covenant", branch)
        with Campaign.open(tmp_path / f"{branch.id}.covenant") as restored:
            assert (history_of(restored), restored.dropped(), restored.redo_label()) == (history, dropped_before, None)


def test_a_branch_keeps_its_pictures_and_costs_no_copy_of_them(campaign, path, tmp_path):
    picture = bytes(2_000_000)
    hit(campaign, pictures=[picture])
    size = path.stat().st_size
    for _ in range(20):
        campaign.undo()
        hit(campaign)
    assert [branch.labels for branch in campaign.dropped()] == [("Damage Scout",)] * 20
    assert path.stat().st_size - size < 20 * 1500
    assert [backup.reason for backup in backups_of(path)] == ["opened"]
    copy_campaign(path, tmp_path / "Back.covenant", campaign.dropped()[-1])
    with Campaign.open(tmp_path / "Back.covenant") as restored:
        assert restored.picture(asset_id(picture)) == picture


def test_a_rescue_copy_has_the_branches_dropped_since_its_backup(campaign, path, tmp_path):
    older = path.read_bytes()
    hit(campaign, 3)
    campaign.undo()
    campaign.undo()
    hit(campaign)
    (branch,) = campaign.dropped()
    path.write_bytes(older)
    with pytest.raises(CampaignError, match="no longer in the campaign's file"):
        copy_campaign(path, tmp_path / "Back.covenant", branch)
    campaign.copy_to(tmp_path / "Rescued.covenant")
    copy_campaign(tmp_path / "Rescued.covenant", tmp_path / "Back.covenant", branch)
    assert (hits_in(tmp_path / "Rescued.covenant"), hits_in(tmp_path / "Back.covenant")) == (3, 4)
