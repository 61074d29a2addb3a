"""What the party knows. All that players see is made from its map, and never from the GM's."""
