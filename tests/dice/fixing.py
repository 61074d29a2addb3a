"""No test may pass or fail by chance. To try other dice, give OVERLAND_SEED a number."""

import os
import random
import secrets
from itertools import count
from pathlib import Path

SEED = int(os.environ.setdefault("OVERLAND_SEED", "1"))


def fix_dice(name):
    """From now on, requests with no seed get SEED and the numbers after it, and ids follow from `name`."""
    seeds = count(SEED)
    secrets.randbelow = lambda _: next(seeds)
    secrets.token_bytes = random.Random(f"{name} {SEED}").randbytes


def fix_dice_in_child_processes():
    paths = (str(Path(__file__).parent), os.environ.get("PYTHONPATH"))
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
