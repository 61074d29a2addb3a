"""Maps and routes as files for other programs."""
