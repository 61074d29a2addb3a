"""The way that a journey takes, at its start and when it is planned again."""
