"""A program that uses reportlab too finds it as it left it."""

from reportlab import rl_config

import handbill


def test_reportlabs_settings_are_neither_changed_nor_obeyed(monkeypatch):
    made = []
    for setting in (0, 1):
        monkeypatch.setattr(rl_config, "useA85", setting)
        before = dict(vars(rl_config))
        made.append(handbill.make("forest", seed=1, paper="a5", fillable=True).pdf())
        assert vars(rl_config) == before
    assert made[0] == made[1]
