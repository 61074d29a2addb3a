"""The label search, for costs that depend on the clock."""
