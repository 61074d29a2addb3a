"""The `overland` command."""
