"""Compiled searches over plain arrays. Nothing here knows a rule or a map."""
