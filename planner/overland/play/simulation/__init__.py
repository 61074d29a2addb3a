"""A route played many times over."""
