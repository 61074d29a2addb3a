"""The parts of a picture. `reports.picture` puts them together."""
