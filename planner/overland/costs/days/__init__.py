"""The days of a trip: their hours, light, seasons and forecast."""
