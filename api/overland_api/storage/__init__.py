"""What the server keeps: one SQLite file in the data folder."""
