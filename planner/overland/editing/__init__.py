"""Changing a map without breaking what refers to its parts."""
