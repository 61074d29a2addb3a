"""Leaner searches, for costs that do not depend on the clock."""
