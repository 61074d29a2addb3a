"""A journey's log as Markdown."""

from itertools import groupby
from operator import attrgetter

from overland.play.journeys.journey import Journey
from overland.play.journeys.record import JourneyRecord
from overland.play.journeys.viewing import has_arrived, log_of, totals_of
from overland.present.documents.templating import filled
from overland.words import day_heading


def journey_log(journey: Journey | JourneyRecord) -> str:
    """For the GM: it tells where a lost party truly was. It is written from the record alone."""
    record = journey.record if isinstance(journey, Journey) else journey
    log = log_of(record)
    return filled(
        "journey",
        "markdown",
        record=record,
        days=[(day_heading(*day), list(entries)) for day, entries in groupby(log, attrgetter("day", "date"))],
        place=log[-1].place,
        clock=record.clock,
        arrived=has_arrived(record),
        totals=totals_of(record),
        encounters=[entry.check for entry in log if entry.check and entry.check.encounter],
    )
