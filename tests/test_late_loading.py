"""Slow modules stay out of start-up."""

import sys

from covenant_desktop.late import late


def test_a_late_module_is_loaded_by_its_first_use(tmp_path, monkeypatch):
    (tmp_path / "slow_to_load.py").write_text("ANSWER = 42")
    monkeypatch.syspath_prepend(tmp_path)
    module = late("slow_to_load")
    assert "slow_to_load" not in sys.modules
    assert module.ANSWER == 42
    del sys.modules["slow_to_load"]
