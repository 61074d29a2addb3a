"""Random numbers that depend only on a key and a counter."""

import numpy as np

from overland.search.jit import helper

_CONSTANTS = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB
_GOLDEN, _MIX, _REMIX = map(np.uint64, _CONSTANTS)
_11, _27, _30, _31 = map(np.uint64, (11, 27, 30, 31))


@helper
def hashed(key: int, counter: int) -> int:
    """SplitMix64's output for this position of this stream, cut to 53 bits."""
    z = np.uint64(key) + np.uint64(counter) * _GOLDEN
    z = (z ^ (z >> _30)) * _MIX
    z = (z ^ (z >> _27)) * _REMIX
    return np.int64((z ^ (z >> _31)) >> _11)  # type: ignore[return-value]


def hashed_in_python(key: int, counter: int) -> int:
    """The same numbers, for callers that are not compiled. Python's integers do not wrap by themselves."""
    golden, mix, remix = _CONSTANTS
    z = (key + counter * golden) % 2**64
    z = (z ^ z >> 30) * mix % 2**64
    z = (z ^ z >> 27) * remix % 2**64
    return (z ^ z >> 31) >> 11
