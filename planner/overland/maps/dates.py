"""Days on a map's own calendar: read from the GM's words, counted on, and written out."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property

from overland.errors import OverlandError
from overland.maps.schema import MapCalendar, Month
from overland.names import fold, not_among

_GREGORIAN = (
    # The light is that of about 45 degrees north, by the sun, to the half hour.
    ("January", 31, "winter", "07:30", "17:00"),
    ("February", 28, "winter", "07:00", "17:30"),
    ("March", 31, "spring", "06:00", "18:00"),
    ("April", 30, "spring", "05:30", "18:30"),
    ("May", 31, "spring", "04:30", "19:30"),
    ("June", 30, "summer", "04:00", "20:00"),
    ("July", 31, "summer", "04:30", "19:30"),
    ("August", 31, "summer", "05:00", "19:00"),
    ("September", 30, "autumn", "05:30", "18:00"),
    ("October", 31, "autumn", "06:30", "17:00"),
    ("November", 30, "autumn", "07:00", "16:30"),
    ("December", 31, "winter", "07:30", "16:30"),
)
_GREGORIAN_WEEK = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
_ISO = re.compile(r"\s*(\d{3,6})-(\d\d)-(\d\d)\s*")
_WEEKDAY = re.compile(r"(?!the\b|of\b)([^\W\d]+) (?:the )?\d")
_NUMBERS = re.compile(r"(?:the )?(\d{1,6})(?:st|nd|rd|th)?(?: of)?(?: (\d{1,6})(?: ?(\D+))?)?")


def no_calendar(time: str) -> OverlandError:
    return OverlandError("invalid_request", f'This map has no calendar, so it has no "{time}". Give it one.')


def gregorian_months() -> list[Month]:
    return [
        Month(
            name=name, days=days, season=season, dawn=dawn, dusk=dusk, leap_every=[4, 100, 400] * (days < 30)
        )
        for name, days, season, dawn, dusk in _GREGORIAN
    ]


class Almanac:
    """A calendar's months and weekdays. Years count only if `today` has one."""

    def __init__(self, calendar: MapCalendar) -> None:
        own = calendar.months
        self.months = gregorian_months() if isinstance(own, str) else own
        self.weekdays = calendar.weekdays or (_GREGORIAN_WEEK if isinstance(own, str) else [])
        self.seasons = list(dict.fromkeys(month.season for month in self.months if month.season))
        self.year_days = sum(month.days for month in self.months)
        """In a year with no leap day."""
        self._today = calendar.today

    @cached_property
    def today(self) -> "Date":
        """As the map file has it."""
        return self.read(self._today) if self._today else Date(self, None, 0, 1, 0)

    def days_in(self, month: int, year: int | None) -> int:
        every = self.months[month].leap_every if year is not None else []
        return self.months[month].days + sum((year or 0) % years == 0 for years in every) % 2

    def number(self, year: int | None, month: int, day: int) -> int:
        """Days since the first of year 1."""
        past = 0 if year is None else year - 1
        leap_days = sum(
            (-1) ** depth * (past // years) for it in self.months for depth, years in enumerate(it.leap_every)
        )
        this_year = sum(self.days_in(earlier, year) for earlier in range(month)) + day - 1
        return past * self.year_days + leap_days + this_year

    def months_in(self, names: tuple[str, ...] | list[str]) -> set[str]:
        """The months that are named, or whose season is."""
        wanted = set(map(fold, names))
        return {it.name for it in self.months if wanted & {fold(it.name), fold(it.season or "")}}

    def read(self, text: str, today: "Date | None" = None) -> "Date":
        """Without a year, the next such day from `today` on. A weekday that is written holds."""
        month, day, year, era, weekday = self._parts(text)
        if today is not None and (year is None or today.year is None):
            year = None if today.year is None else today.year + ((month, day) < (today.month, today.day))
        if not 1 <= day <= (length := self.days_in(month, year)):
            name = self.months[month].name
            raise OverlandError("invalid_request", f"There is no {day} {name}: that month has {length} days.")
        date = Date(self, year, month, day, self.number(year, month, day), era)
        if today is not None:
            date = replace(date, turn=today.turn + date.days_after(today), era=today.era)
        return date if weekday is None else replace(date, turn=weekday)

    def _parts(self, text: str) -> tuple[int, int, int | None, str, int | None]:
        if (iso := _ISO.fullmatch(text)) and 1 <= int(iso[2]) <= len(self.months):
            return int(iso[2]) - 1, int(iso[3]), int(iso[1]), "", None
        names = [month.name for month in self.months]
        month, words = _take(_words(text), names)
        weekday, words = _take(words, self.weekdays)
        if month is None and (unknown := re.sub(r"\b(\d+(st|nd|rd|th)?|the|of)\b", "", words).strip()):
            raise OverlandError("invalid_request", not_among(unknown, names, "month"))
        if month is not None and weekday is None and self.weekdays and (first := _WEEKDAY.match(words)):
            raise OverlandError("invalid_request", not_among(first[1], self.weekdays, "weekday"))
        if month is not None and self.months[month].days == 1 and not re.match(r"[12]\b", words):
            words = f"1 {words}".strip()  # A festival goes by its name alone.
        if month is None or not (numbers := _NUMBERS.fullmatch(words)):
            raise OverlandError("invalid_request", f'Write the date as a day and a month: "1 {names[0]}".')
        era = re.split(r"\d", text)[-1].strip(" ,") if numbers[3] else ""
        era = era if _words(era) == numbers[3] else ""
        return month, int(numbers[1]), int(numbers[2]) if numbers[2] else None, era, weekday


def _words(text: str) -> str:
    return fold(text.replace(",", " "))


def _take(words: str, names: list[str]) -> tuple[int | None, str]:
    """Which of the names is among the words, the longest first, and the words without it."""
    for index, name in sorted(enumerate(map(_words, names)), key=lambda entry: -len(entry[1])):
        before, found, after = f" {words} ".partition(f" {name} ")
        if found:
            return index, f"{before} {after}".strip()
    return None, words


@dataclass(frozen=True)
class Date:
    almanac: Almanac = field(compare=False, repr=False)
    year: int | None
    month: int
    """An index into the almanac's months."""
    day: int
    turn: int
    """Days since some first day of a week."""
    era: str = ""
    """What the GM writes after the year."""

    def __add__(self, days: int) -> "Date":
        almanac, year, month, day = self.almanac, self.year, self.month, self.day + days
        if year is None:
            day = (day - 1) % almanac.year_days + 1
        # Whole years first, and never too many, so that a far date takes few steps.
        while year is not None and (years := int(day / (almanac.year_days + len(almanac.months)))):
            day -= almanac.number(year + years, month, 1) - almanac.number(year, month, 1)
            year += years
        while day > (length := almanac.days_in(month, year)) or day < 1:
            is_later = day > length
            years, month = divmod(month + (1 if is_later else -1), len(almanac.months))
            year = None if year is None else year + years
            day += -length if is_later else almanac.days_in(month, year)
        return Date(almanac, year, month, day, self.turn + days, self.era)

    def days_after(self, other: "Date") -> int:
        """Where years are not counted, from `other` to the next day with this date."""
        own, others = (self.almanac.number(it.year, it.month, it.day) for it in (self, other))
        return own - others if self.year is not None else (own - others) % self.almanac.year_days

    @property
    def in_month(self) -> Month:
        return self.almanac.months[self.month]

    @property
    def weekday(self) -> str | None:
        week = self.almanac.weekdays
        return week[self.turn % len(week)] if week else None

    @property
    def short(self) -> str:
        """Such as "12 Frost"."""
        month = self.in_month
        return month.name if month.days == self.day == 1 else f"{self.day} {month.name}"

    def __str__(self) -> str:
        """In full, and in a form that reads back as the same day: "Moonday 12 Frost 1492"."""
        day = f"1 {self.short}" if self.year in (1, 2) and self.in_month.days == self.day == 1 else self.short
        return " ".join(
            str(part) for part in (self.weekday, day, self.year, self.era) if part not in (None, "")
        )
