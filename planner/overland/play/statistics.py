"""What a sample says, and how far it can be trusted."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from overland.play.reply import Bar, Chance, Metric

Sample = NDArray[Any]
_MOST_BARS = 24


def percent(chance: float) -> str:
    """Never 0% or 100% unless it is."""
    return "under 1%" if 0 < chance < 0.005 else "over 99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def chance_of(shares: Sample) -> Chance:
    """Each trial gives true or false, or its share of a tie."""
    mean, spread = shares.mean(dtype=np.float64), shares.std(dtype=np.float64, ddof=1)
    return Chance(chance=mean, stderr=spread / math.sqrt(len(shares)))


def quantile(ordered: Sample, share: float) -> float:
    """The least value that this share of the trials do not exceed."""
    return float(ordered[min(max(math.ceil(share * len(ordered) - 1e-9), 1), len(ordered)) - 1])


def quantile_error(ordered: Sample, share: float) -> float:
    """Half the span between the quantiles one standard error of rank to each side."""
    slack = math.sqrt(share * (1 - share) / len(ordered))
    return (quantile(ordered, share + slack) - quantile(ordered, share - slack)) / 2


def metric_of(label: str, sample: Sample) -> Metric:
    ordered = np.sort(sample)
    firsts = np.flatnonzero(np.concatenate([[True], ordered[1:] != ordered[:-1]]))
    values, counts = ordered[firsts].astype(np.float64), np.diff(firsts, append=len(ordered))
    mean = values[0] + np.sum((values - values[0]) * counts) / len(ordered)
    variance = np.sum((values - mean) ** 2 * counts) / (len(ordered) - 1)
    return Metric(
        label=label,
        mean=mean,
        stderr=math.sqrt(variance / len(ordered)),
        p10=quantile(ordered, 0.1),
        p50=quantile(ordered, 0.5),
        p90=quantile(ordered, 0.9),
        p50_stderr=quantile_error(ordered, 0.5),
        p90_stderr=quantile_error(ordered, 0.9),
        histogram=_bars(values, counts),
    )


def _bars(values: Sample, counts: Sample) -> list[Bar]:
    """Evenly spaced, empty ones included, so that they can be drawn as they come."""
    gaps = np.diff(values)
    unit = float(gaps.min()) if len(gaps) else 1.0
    steps = np.rint((values - values[0]) / unit).astype(np.int64)
    if not np.allclose(values[0] + steps * unit, values, rtol=0, atol=1e-4):
        unit = min(unit, (values[-1] - values[0]) / 1000)
        steps = np.floor((values - values[0]) / unit).astype(np.int64)
    wide = int(steps[-1]) // _MOST_BARS + 1
    trials = np.bincount(bar := steps // wide, counts).astype(np.int64)
    lows = values[0] + np.arange(len(trials)) * wide * unit
    highs = lows + (wide - 1) * unit
    np.minimum.at(lows, bar, values)
    np.maximum.at(highs, bar, values)
    rows = zip(lows.tolist(), highs.tolist(), trials.tolist(), strict=True)
    return [Bar(low=low, high=high, trials=count) for low, high, count in rows]
