"""Rules and graph together: cost tables, routes and itineraries."""
