"""The travel engine: a party's state, its actions, and the events that follow."""
