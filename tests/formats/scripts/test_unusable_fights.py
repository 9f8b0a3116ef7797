"""Steps of a fight that make a script unusable."""

import pytest

from covenant_desktop.formats.scripts.play import play
from covenant_desktop.formats.scripts.shapes import ScriptError
from tests.support.tables import as_script, fight_table

MARA, RAIDER = {"actor": "Mara", "amount": 5}, {"actor": "Raider", "amount": 1}
ATTACK = {"do": "attack", "attacker": MARA | {"using": "Blade"}, "defenders": [RAIDER]}


@pytest.mark.parametrize(
    ("step", "named"),
    [
        (ATTACK | {"attacker": MARA}, "damage"),
        (ATTACK | {"use": "Twirl"}, "Twirl"),
        (ATTACK | {"defenders": [RAIDER, RAIDER]}, "defender is named twice"),
        (ATTACK | {"defenders": []}, "defenders"),
        (ATTACK | {"resist": {"Guard": {}}}, "Guard"),
        (ATTACK | {"attacker": MARA | {"using": "Blade", "allies": [{"who": "Tikk"}] * 2}}, "ally is named twice"),
        ({"do": "travel", "actor": "Mara", "path": []}, "path"),
    ],
)
def test_the_message_names_the_cause(step, named):
    assert play(as_script(fight_table(steps=[ATTACK])))[0]["ok"]
    with pytest.raises(ScriptError, match=named):
        play(as_script(fight_table(steps=[step])))
