"""Tiled maps, with their tilesets and templates."""
