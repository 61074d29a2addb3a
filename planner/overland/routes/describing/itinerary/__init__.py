"""A timeline told day by day."""
