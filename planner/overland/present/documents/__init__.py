"""Sheets, handouts and logs."""
