"""The map file, and the graph without costs that it compiles to."""
