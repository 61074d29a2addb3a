"""Shorthand for simulating the trip from A to B."""

import pytest

from overland.play.simulation.monte_carlo import simulate

AB = {"from": "A", "to": "B"}
PHOENIX = {"from": "Enclave Sentius", "to": "Phoenix"}
SURE = {"detection_bonus": 100}
NO_BLUNDERS = "[rules.settings]\ncritfail_hours = 0\nbotched_camp_exhaustion = 0\n"


def played(world, **request):
    return simulate(world, {**AB, "seed": 1, "trials": 20_000, **request})


def means(world, **request):
    return {name: metric.mean for name, metric in played(world, **request).metrics.items()}


def near(metric, value):
    """Within four standard errors."""
    estimate = metric.mean if hasattr(metric, "mean") else metric.chance
    return estimate == pytest.approx(float(value), abs=4 * metric.stderr + 1e-6)


def table(*kinds, name="standard"):
    """A house table with one face for each of these kinds."""
    rows = ", ".join(f'{{ upto = {face}, kind = "{kind}" }}' for face, kind in enumerate(kinds, 1))
    return f"[rules.tables.{name}]\nrows = [{rows}]\n"
