"""Overland plans travel for tabletop RPGs.

>>> import overland
>>> arizona = overland.load_map("arizona")
>>> reply = overland.plan(arizona, {"from": "Enclave Sentius", "to": "Phoenix"})
>>> reply.routes[0].totals.days < 8
True

The names in `__all__` are kept from release to release. The modules behind them are not.
"""

import lazy_loader

# Names load on first use, so that a command that does not search never waits for numba.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
