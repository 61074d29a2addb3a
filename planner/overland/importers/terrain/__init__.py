"""From a file's words and colours to the terrains of a ruleset."""
