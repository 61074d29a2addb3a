"""Lower bounds that guide and prune the searches."""
