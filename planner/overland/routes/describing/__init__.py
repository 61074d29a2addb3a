"""A route in figures and sentences."""
