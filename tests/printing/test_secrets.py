"""Players' pages depend on nothing that players may not know."""

import pytest

from tests.support.pdfs import page_images, text_of


def table(secrets):
    """With `secrets`, the hidden things come first, so that every id differs too."""
    venom = [{"name": "Venom", "difficulty": 30, "disadvantages": 2}] * secrets
    limp = {"name": "Limp", "difficulty": 77 if secrets else 5, "known": True}
    fm_notes = "A traitor." * secrets
    return {
        "areas": [*[{"name": "Vault", "hidden": True}] * secrets, {"name": "Hall", "fm_notes": fm_notes}],
        "links": [{"a": "Vault", "b": "Hall", "hidden": True}] * secrets,
        "characters": [
            *[{"name": "Mole", "discipline": 90, "hidden": True}] * secrets,
            {"name": "Lost", "discipline": 9, "area": "Vault" if secrets else "Hall"},
            {"name": "Ada", "discipline": 300, "area": "Hall", "conditions": [*venom, limp], "fm_notes": fm_notes},
            {"name": "Raider", "discipline": 444 if secrets else 100, "side": "foes", "traits": ["Stealth"] * secrets},
        ],
        "items": [
            *[{"name": "Tracker", "discipline": 5, "holder": "Ada", "hidden": True}] * secrets,
            *[{"name": "Dagger", "discipline": 5, "holder": "Mole"}] * secrets,
            {"name": "Kit", "discipline": 40, "holder": "Ada", "conditions": venom, "familiar_to": ["Mole"] * secrets},
            {"name": "Loan", "discipline": 555 if secrets else 20, "holder": "Ada", "side": "foes"},
        ],
        "scenes": [{"title": "Betrayal", "fm_notes": fm_notes}] * secrets,
        "steps": [{"do": "start_scene", "order": [*["Mole"] * secrets, "Ada", "Raider"]}],
    }


@pytest.mark.parametrize("mode", ["current", "fresh", "blank"])
def test_campaigns_that_differ_only_in_secrets_print_alike(handed_out, tmp_path, mode):
    plain, secretive = (handed_out(table(secrets), mode=mode, rules=True) for secrets in (False, True))
    assert text_of(plain) == text_of(secretive)
    assert page_images(plain, tmp_path) == page_images(secretive, tmp_path)


def test_the_command_keeps_the_secrets_that_the_fm_sheet_shows(printed):
    players, fm = text_of(printed(table(True))), text_of(printed(table(True), fm=True))
    assert players == text_of(printed(table(False)))
    assert all(word in players for word in ("Ada", "Lost", "Limp", "Kit", "Loan"))
    for secret in ("Vault", "Mole", "Venom", "77", "444", "555", "Tracker", "Dagger"):
        assert secret in fm
        assert secret not in players
