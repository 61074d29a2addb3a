"""The maps that a server has, with their edits, their history and their pictures."""
