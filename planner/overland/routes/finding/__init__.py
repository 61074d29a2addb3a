"""The searches for one trip: the fastest route, each objective's best, and other corridors."""
