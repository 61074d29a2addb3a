"""Python imports this into every process that a test starts, so that none of them rolls free dice.

A server outlives a test, so it gives the same seed each time: a sequence would depend on the tests before.
"""

import os
import secrets

secrets.randbelow = lambda _: int(os.environ["OVERLAND_SEED"])
