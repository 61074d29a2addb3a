"""The parts of a made-up map. `maps.generate` puts them together."""
