"""A sheet's checks as the lines that a GM reads, with quiet stretches folded into one."""

from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from overland.play.reply import Die, SheetCheck, SheetDay
from overland.rules.dice import NOTHING
from overland.words import NOTICING, by_zone, spoken


class Line(NamedTuple):
    when: str
    place: str
    ground: str
    test: str
    dice: str
    label: str
    """Empty on a quiet line."""
    text: str
    hostile: bool = False


def lines_of(day: SheetDay, shows_terrain: bool) -> list[Line]:
    lines, told = [], 0
    for event in (*day.events, None):
        until = event.after if event else len(day.checks)
        checks, told = day.checks[told:until], until
        for is_quiet, group in groupby(checks, _is_quiet):
            run = list(group)
            lines += (
                [_quiet(run, shows_terrain)] if is_quiet else [_eventful(it, shows_terrain) for it in run]
            )
        if event:
            lines.append(Line(event.time, "", "", "", "", "", event.text))
    return lines


def _is_quiet(check: SheetCheck) -> bool:
    return not (check.encounter or check.lost or check.follow_up or (check.entry and check.kind != NOTHING))


def tests_left(day: SheetDay) -> list[str]:
    """The day's tests that have no line of their own."""
    return [test for test in day.tests if all(event.test != test for event in day.events)]


def weather_of(day: SheetDay) -> str:
    told = {
        zone: ", ".join(
            spoken(spell.name)
            + (f" from {spell.starts}" if number else "")
            + (f" ({dice_text([spell.die])})" if spell.die else "")
            for number, spell in enumerate(spells)
        )
        for zone, spells in groupby(day.weather, attrgetter("zone"))
    }
    return by_zone(told)


def dice_text(dice: list[Die]) -> str:
    """Such as "d20: 4, 17; d8: 2"."""
    runs = groupby(dice, lambda die: die.sides)
    return "; ".join(f"d{sides}: {', '.join(str(die.face) for die in run)}" for sides, run in runs)


def _when(check: SheetCheck) -> str:
    return check.slot or ("Camp" if check.trigger == "camp" else check.time)


def _ground(checks: list[SheetCheck], shows_terrain: bool) -> str:
    terrains = [check.terrain for check in checks] * shows_terrain
    lands = [check.faction for check in checks if check.faction]
    return ", ".join(dict.fromkeys([*terrains, *lands, *(spoken(check.light) for check in checks)]))


def _span(first: str, last: str) -> str:
    return first if first == last else f"{first}\N{EN DASH}{last}"


def _eventful(check: SheetCheck, shows_terrain: bool) -> Line:
    parts = [check.entry, check.distance and f"It begins at {check.distance}", check.follow_up]
    noticing = NOTICING[check.detection] * check.encounter
    return Line(
        _when(check),
        check.place,
        _ground([check], shows_terrain),
        noticing if check.dc is None else f"DC {check.dc}",
        dice_text(check.dice),
        check.label,
        " ".join(part if part.endswith((".", "!", "?")) else f"{part}." for part in parts if part),
        check.hostile,
    )


def _quiet(checks: list[SheetCheck], shows_terrain: bool) -> Line:
    first, last = checks[0], checks[-1]
    dcs = [str(check.dc) for check in checks if check.dc is not None]
    return Line(
        _span(_when(first), _when(last)),
        last.place if first.place == last.place else f"to {last.place}",
        _ground(checks, shows_terrain),
        f"DC {dcs[0] if len(set(dcs)) == 1 else ', '.join(dcs)}" if dcs else "",
        dice_text([die for check in checks for die in check.dice]),
        "",
        "Quiet" if len(checks) == 1 else f"{len(checks)} quiet checks",
    )
