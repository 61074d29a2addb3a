"""The questions around a route, each answered by the planner's own search."""
