"""What a title or a column's heading says: its dice, its time of day and its subject."""

import re
from functools import lru_cache
from typing import Literal

from overland.importers.tables.rolls import DICE_NAMED
from overland.names import fold

Light = Literal["day", "night"]
Role = Literal["roll", "until", "count", "kind", "entry", "detail", "odds"]

_LIGHTS: dict[Light, re.Pattern[str]] = {
    "night": re.compile(r"\b(?:(?:at|by) )?(?:night ?time|night|nocturnal|after dark)\b"),
    "day": re.compile(r"\b(?:(?:at|by) )?(?:day ?time|daylight|day)\b"),
}
_FILLER = re.compile(r"\b(?:random|wandering|encounters?|(?:sub ?)?tables?|charts?|roll|results?)\b")
JOINING_WORDS = ("the", "in", "on", "of", "for", "a", "an", "and")
_JOINT = rf"(?:\b(?:{'|'.join(JOINING_WORDS)})\b|[,/& ])+"
_ROLES: dict[Role, str] = {
    "roll": r"(die |dice )?(roll|range)s?|die|dice|faces?|from|min|low|nr|d",
    "until": r"to|max|high|up ?to",
    "count": r"(no|num|number|)( appearing| app| encountered)?|count|qty|quantity|amount|how many|na",
    "kind": r"kind|type|category|reaction|disposition|attitude|stance|(is )?hostile|combat",
    "entry": r"(random )?(encounter|result|creature|monster|event|outcome)s?|entry|name|text|what.*",
    "detail": r"(note|description|detail|comment|remark)s?|source|page|book|cr|xp|hd|activity|behaviou?r",
    "odds": r"chance|odds|probability|percent(age)?|weight|frequency",
}
_SIGNS: dict[str, Role] = {"#": "count", "%": "odds"}


@lru_cache(maxsize=4096)
def words_of(heading: str) -> str:
    return " ".join(re.sub(r"[^\w',/&]+", " ", fold(DICE_NAMED.sub(" ", heading[:200]))).split()).strip(
        ",/& "
    )


@lru_cache(maxsize=4096)
def role_of(heading: str) -> Role | None:
    if not (words := words_of(heading)):
        return "roll" if DICE_NAMED.search(heading) else _SIGNS.get(heading)
    return next((role for role, pattern in _ROLES.items() if re.fullmatch(pattern, words)), None)


def light_of(heading: str) -> Light | None:
    lights = [light for light, pattern in _LIGHTS.items() if pattern.search(words_of(heading))]
    return lights[0] if len(lights) == 1 else None


@lru_cache(maxsize=4096)
def subject_of(heading: str) -> str:
    """The subject of "Random encounters in the Dark Wood at night (2d6)" is the dark wood."""
    words = re.sub(r"^table \d+\w? (?=\w)", "", words_of(heading))
    for pattern in (*_LIGHTS.values(), _FILLER):
        words = pattern.sub(" ", words)
    return re.sub(f"^{_JOINT}|{_JOINT}$", "", " ".join(words.split()))


def dice_in(*headings: str) -> str | None:
    """The first dice that these name."""
    return next((found[0] for heading in headings if (found := DICE_NAMED.search(heading))), None)
