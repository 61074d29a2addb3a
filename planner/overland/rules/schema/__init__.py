"""The ruleset file, format 1, after `extends` is merged and "$setting" references are filled in."""
