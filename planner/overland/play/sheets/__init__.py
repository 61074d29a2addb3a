"""A route played once, ahead of the session."""
