"""A table of travel times for a spreadsheet."""

from overland.present.exports.csv_files import csv_bytes, csv_text
from overland.questions.reply import Times


def times_csv(times: Times) -> bytes:
    """A row for each trip, which a spreadsheet can sort, filter or pivot."""
    trips = (
        (origin, to, times.days[row][column], times.hours[row][column])
        for row, origin in enumerate(times.places)
        for column, to in enumerate(times.places)
        if column != row
    )
    return csv_bytes(csv_text([("From", "To", "Days", "Hours"), *trips]))
