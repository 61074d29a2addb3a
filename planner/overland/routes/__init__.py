"""Proposing, choosing, naming and advising routes."""
