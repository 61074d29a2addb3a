import gc

from overland import plan
from overland.costs.search_graph import SearchGraph
from overland.costs.world import parse_map
from overland.routes import given
from service.serving import TRIP, VALLEY


def test_named_routes_do_not_each_keep_a_copy_of_the_graph(monkeypatch):
    """Counted as each is found, and with the collector off, as it nearly is on the command line."""
    routes = (f'[[routes]]\nname = "{x}"\nfrom = "Vault"\nto = "Town"\nvia = [[{x}, 0]]\n' for x in range(8))
    world, alive, timed = parse_map(VALLEY + "".join(routes), "valley"), [], given._timed

    def counting(*arguments):
        alive.append(sum(type(it) is SearchGraph for it in gc.get_objects(generation=0)))
        return timed(*arguments)

    monkeypatch.setattr(given, "_timed", counting)
    gc.disable()
    try:
        assert sum(route.named for route in plan(world, TRIP).routes) == len(alive) == 10
    finally:
        gc.enable()
    assert len(set(alive)) == 1 and alive[0] > 0
