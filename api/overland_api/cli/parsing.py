"""What is typed on the command line, as the fields of a request."""

import re
from typing import TYPE_CHECKING, Any

from overland.errors import OverlandError
from overland.models import from_fraction

if TYPE_CHECKING:
    from overland import Map
    from overland.costs.days.calendar import Calendar

Fields = dict[str, Any]

_DAYS = re.compile(r"\s*(\d{1,9})\s*(?:([-\N{EN DASH}])\s*(\d{1,9})?)?\s*")
_AVOIDED = {
    "tile": "tiles",
    "place": "tiles",
    "terrain": "terrain",
    "faction": "factions",
    "link": "links",
    "weather": "weather",
    "near": "near",
}


def given(**fields: Any) -> Fields:
    return {key: item for key, item in fields.items() if item is not None}


def between(origin: str, to: str) -> Fields:
    return {"from": spot(origin), "to": spot(to)}


def spot(text: str) -> str | list[int]:
    """A tile if it is x,y; else a name."""
    tile = re.fullmatch(r"\s*\[?\s*(\d{1,7})\s*,\s*(\d{1,7})\s*\]?\s*", text)
    return [int(tile[1]), int(tile[2])] if tile else text


def stop(text: str) -> str | list[int] | Fields:
    """A spot, perhaps with what the party does there: "Inn,days=2"."""
    place, *details = re.split(r",(?=\s*\w+\s*=)", text)
    return {"place": spot(place), **settings("--via", details)} if details else spot(text)


def listed(text: str) -> list[str]:
    return [part.strip() for part in text.split(",")]


def all_listed(texts: list[str] | None) -> list[str] | None:
    """Of an option that can be repeated, or given a list."""
    return [part for text in texts or () for part in listed(text)] or None


def forecast(text: str) -> list[str | list[str]]:
    return [day.split("/") if "/" in day else day for day in listed(text)]


def rolled_weather(fields: Fields) -> Fields:
    """For the commands in which `--weather roll` is not a forecast of one day."""
    days = fields.get("weather")
    is_rolled = isinstance(days, list) and [str(day).lower() for day in days] == ["roll"]
    return {"weather": "roll"} if is_rolled else {}


def pairs(flag: str, texts: list[str] | None) -> list[tuple[str, str]]:
    parts = [text.partition("=") for text in texts or ()]
    for key, equals, _ in parts:
        if not equals:
            raise OverlandError("invalid_request", f'Write {flag} as KEY=VALUE, not "{key}". See --help.')
    return [(key.strip(), text.strip()) for key, _, text in parts]


def settings(flag: str, texts: list[str] | None) -> Fields:
    return {key.lower(): value(text) for key, text in pairs(flag, texts)}


def value(text: str) -> Any:
    if re.fullmatch(r"[-+]?\d{1,12}(\.\d+)?|\.\d+", text):
        return float(text) if "." in text else int(text)
    if isinstance(fraction := from_fraction(text), float):
        return fraction
    words = {"true": True, "yes": True, "false": False, "no": False}
    return [name for name in listed(text) if name] if "," in text else words.get(text.lower(), text)


def day_and_time(flag: str, text: str, or_else: str = "") -> Fields:
    dated = re.fullmatch(r"\s*(?!day\b)([^:]*?)(?:[\s,]+(\d+:\d+))?\s*", text[:800], re.I)
    if dated and re.search(r"\d\w*,? +[^\W\d]|[^\W\d] +\d|\d-\d\d-\d", dated[1]):
        return given(date=dated[1], time=dated[2])
    if not (match := re.fullmatch(r"\s*(?:(?:day)?\s*(\d{1,9})(?:[\s,]+|$))?(\d+:\d+)?\s*", text, re.I)):
        raise OverlandError(
            "invalid_request", f'Write {flag} as 14:30, "day 2", "day 2 14:30" or "12 March"{or_else}.'
        )
    return given(day=match[1] and int(match[1]), time=match[2])


def deadline(text: str, world: "Map", fields: Fields) -> Fields:
    """As a day and a time, however it was written."""
    from overland.costs.days.calendar import DAY, HOUR, clock_text

    if (hours := _span_hours(text)) is not None:
        day, minute = divmod(_calendar(world, fields).depart + int(hours * HOUR), DAY)
        return {"day": day + 1, "time": clock_text(minute)}
    due = day_and_time("--deadline", text, ", or from departure: 60h or 6d")
    return due if "date" in due else {"day": _calendar(world, fields).depart // DAY + 1, **due}


def deadline_hours(text: str, world: "Map", fields: Fields) -> float:
    """As hours from departure, however it was written."""
    from overland.costs.days.calendar import HOUR
    from overland.models import validated
    from overland.questions.request import Deadline
    from overland.questions.trips import minute_due

    if (hours := _span_hours(text)) is not None:
        return hours
    due, calendar = validated(Deadline, deadline(text, world, fields)), _calendar(world, fields)
    if fields.get("clock") is False:
        raise OverlandError("invalid_request", "With no clock, write --deadline in moving hours: 60h.")
    if (minutes := minute_due(calendar, due) - calendar.depart) < 0:
        raise OverlandError("invalid_request", "The deadline is before the party leaves.")
    return minutes / HOUR


def _span_hours(text: str) -> float | None:
    match = re.fullmatch(r"\s*(\d{1,9}(?:\.\d+)?)\s*(h|hours?|d|days?)\s*", text, re.I)
    return float(match[1]) * (24 if match[2].lower().startswith("d") else 1) if match else None


def _calendar(world: "Map", fields: Fields) -> "Calendar":
    from overland.costs.days.calendar import Calendar
    from overland.costs.request import Travel
    from overland.models import validated

    timing = validated(Travel, {key: fields[key] for key in ("depart", "window") if key in fields})
    return Calendar(world.rules.ruleset, timing, world.atlas)


def window(flag: str, text: str) -> Fields:
    if not (match := re.fullmatch(r"\s*((\d\d?):(\d\d))\s*-\s*([01]?\d|2[0-4]):([0-5]\d)\s*", text)):
        raise OverlandError("invalid_request", f"Write {flag} as the hours of travel each day: 06:00-22:00.")
    minutes = (int(match[4]) - int(match[2])) * 60 + int(match[5]) - int(match[3])
    return {"start": match[1], "hours": (minutes % 1440 or 1440) / 60}


def avoided(texts: list[str] | None) -> Fields:
    found: Fields = {}
    for kind, name in pairs("--avoid", texts):
        if (key := _AVOIDED.get(kind.lower().removesuffix("s"))) is None:
            raise OverlandError("invalid_request", f'--avoid takes {", ".join(_AVOIDED)}; not "{kind}".')
        place, colon, tiles = name.rpartition(":")
        near = {"place": spot(place), "tiles": value(tiles)} if colon else {"place": spot(name)}
        found.setdefault(key, []).append(near if key == "near" else spot(name) if key == "tiles" else name)
    return found


def closure(text: str) -> Fields:
    place, _, span = text.rpartition(":")
    return {"place": spot(place), **days(span)} if place and _DAYS.fullmatch(span) else {"place": spot(text)}


def corners(text: str) -> list[str | list[int]]:
    both = [spot(corner) for corner in text.split(":")]
    if len(both) != 2:
        raise OverlandError("invalid_request", "Write --area as two opposite corners: 3,4:9,8 or 0401:0404.")
    return both


def days(text: str | None) -> Fields:
    if text is None:
        return {}
    if not (match := _DAYS.fullmatch(text)):
        raise OverlandError("invalid_request", "Write --days as 3, 2-4, or 5- for day 5 and ever after.")
    last = match[3] if match[2] else match[1]
    return given(first_day=int(match[1]), last_day=last and int(last))


def amounts(flag: str, texts: list[str] | None) -> dict[str, float] | None:
    try:
        return {
            name.strip(): float(amount) for name, amount in (text.split("=") for text in texts or ())
        } or None
    except ValueError:
        raise OverlandError(
            "invalid_request", f"Write {flag} as SUPPLY=NUMBER, such as medicine=2."
        ) from None


def roll(text: str) -> Fields:
    ours, _, theirs = text.partition("/")
    is_outcome = any(letter.isalpha() for letter in theirs)
    try:
        dice, detection_dice = (
            [int(face) for face in it.replace(",", " ").split()]
            for it in (ours, "" if is_outcome else theirs)
        )
    except ValueError:
        raise OverlandError(
            "invalid_request", "Write --roll as 17, 17/4,12 or /unaware: yours, then the players'."
        ) from None
    return {"dice": dice, "detection_dice": detection_dice, "detection": theirs if is_outcome else None}
