"""What the dice make of a route: exact odds, Monte Carlo and pre-rolled sessions."""
