"""Rulesets as a GM reads them in a terminal."""

from collections.abc import Iterable, Iterator, Sequence

from rich.console import RenderableType
from rich.table import Table

from overland.names import either
from overland.present.rules import DescribedEntry, DescribedOption, DescribedTable, Rules, RulesetList
from overland.present.text.plans import plain
from overland.rules.house_rules import shown
from overland.rules.schema.properties import ClimateRow

_STEPS = {
    "fit": "A step must fit inside the day.",
    "continue": "A day may end part-way through a step.",
    "bank": "Unused movement is saved for the next day.",
}


def ruleset_list(listed: RulesetList) -> Iterator[RenderableType]:
    yield from _section("Rulesets", [(one.id, one.about) for one in listed.rulesets])
    yield plain("\nFor one of them, a ruleset file or a map: overland rules NAME")


def rules_page(rules: Rules) -> Iterator[RenderableType]:
    schedule = rules.schedule
    yield plain(rules.name, "bold")
    yield plain(
        f"{rules.about}\n\nA day is {schedule.hours:g} hours from {schedule.start}. {_STEPS[schedule.steps]} "
        f"The pace is chosen for each {schedule.pace_changes}. "
        f"Routes are compared by {either(rules.objectives, 'and')}."
    )
    yield from _section("House rules", [(change,) for change in rules.house_rules], gap=True)
    sections: dict[str, Sequence[DescribedEntry]] = {
        "Terrain": rules.terrain,
        "Paces": rules.paces,
        "Weather": rules.weather if len(rules.weather) > 1 else [],
        "Transport": rules.transport,
        "Vehicles": rules.vehicles,
        "Mounts": rules.mounts,
        "Loads": rules.loads,
        "Supplies": rules.supplies,
    }
    for title, entries in sections.items():
        yield from _section(
            title, [(entry.name, _figures(entry), entry.about or "") for entry in entries], gap=True
        )
    dice = ((it.name * (not at), *_die(row)) for it in rules.climates for at, row in enumerate(it.rows))
    yield from _section("Climates", dice, gap=True)
    yield from _section("Encounter tables", map(_table, rules.tables), gap=True)
    yield from _section("The party", map(_option, rules.party), gap=True)
    yield from _section(
        "Rulings: our reading where the rules are silent or unclear", map(_option, rules.rulings), gap=True
    )
    yield plain("\nChange a ruling under [settings] in a ruleset file, or [rules.settings] in a map.")


def _figures(entry: DescribedEntry) -> str:
    return ", ".join(
        key if value is True else f"{key} {shown(value)}" for key, value in entry.figures.items()
    )


def _die(row: ClimateRow) -> tuple[str, str]:
    when = [f"{word} {either(names)}" for word, names in (("in", row.season), ("after", row.after)) if names]
    faces = ", ".join(f"{name} {faces}" for name, faces in row.faces.items() if faces)
    return ", ".join(when) or "any day", f"d{sum(row.faces.values())}: {faces}"


def _table(table: DescribedTable) -> tuple[str, ...]:
    rows = [
        "-".join(map(str, dict.fromkeys(row.faces)))
        + (f" {row.kind}" if row.kind else "")
        + (f" (roll on {row.table})" if row.table else "")
        for row in table.rows
    ]
    return (
        table.name,
        table.dice,
        ", ".join(rows) + (f"; at night, {table.night}" if table.night else ""),
    )


def _option(option: DescribedOption) -> tuple[str, ...]:
    notes = [option.about]
    if option.choices:
        notes.append(f"Choose {either(map(shown, option.choices))}.")
    if option.value != option.default:
        notes.insert(0, f"Changed from {shown(option.default)}.")
    return f"{option.name} = {shown(option.value)}", " ".join(notes)


def _section(title: str, rows: Iterable[tuple[str, ...]], gap: bool = False) -> Iterator[RenderableType]:
    if not (lines := list(rows)):
        return
    grid = Table(box=None, show_header=False, padding=(0, 0, 0, 2))
    columns = [column for column in zip(*lines, strict=True) if any(column)]
    for _ in columns:
        grid.add_column(overflow="fold")
    for cells in zip(*columns, strict=True):
        grid.add_row(*map(plain, cells))
    yield plain("\n" * gap + title, "bold")
    yield grid
