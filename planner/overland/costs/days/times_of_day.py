"""Minutes on the clock, and their words."""

import math
from functools import lru_cache

HOUR, DAY = 60, 1440


def minutes_of(time_of_day: str) -> int:
    hours, minutes = time_of_day.split(":")
    return int(hours) * HOUR + int(minutes)


@lru_cache(maxsize=4096)
def clock_text(minute: float) -> str:
    return "{:02}:{:02}".format(*divmod(math.floor(minute + 0.5) % DAY, HOUR))
