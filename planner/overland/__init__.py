"""Overland: a route planner for tabletop RPG travel."""
