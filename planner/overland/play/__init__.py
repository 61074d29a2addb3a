"""What the dice make of a route. Each part drives the travel engine."""
