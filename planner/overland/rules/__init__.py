"""Travel rules as data: the ruleset file, its modifiers and its dice."""
