"""A journey in the engine: setting the stage, playing its beats, and looking ahead."""
