"""From a list of routes to a decision: which to take, when to take another, and why not the rest."""
