"""A ruleset described: what a request may name under it, and where it differs from the book."""

from typing import Literal

from overland.models import Model, Objective
from overland.present.drawing.transport import Style, style_of
from overland.rules.dice import spans_of
from overland.rules.house_rules import differences_in_words
from overland.rules.loading import load_ruleset
from overland.rules.rulebook import Rulebook
from overland.rules.schema.properties import ClimateRow, Mount, Properties
from overland.rules.schema.ruleset import RuleOption
from overland.rules.schema.tables import Table
from overland.rules.transport import burns_fuel
from overland.rules.validation.options import choices_of
from overland_data import RULESETS, bundled

Value = bool | int | float | str | list[str]
OptionKind = Literal["flag", "whole", "number", "text", "choice", "choices"]
_KINDS: dict[type, OptionKind] = {bool: "flag", int: "whole", float: "number", str: "text", list: "choices"}
_PACE_FLAGS = ("vehicle", "default", "forages")


class RulesetSummary(Model):
    id: str
    name: str
    about: str


class DescribedOption(Model):
    """A ruling, or something to say about the party."""

    name: str
    about: str
    kind: OptionKind
    """choice: one of `choices`. choices: a list of them."""
    value: Value
    """In force when a request says nothing."""
    default: Value
    """Without house rules."""
    choices: list[Value] | None
    least: float | None
    most: float | None


class DescribedEntry(Model):
    """A terrain, weather, load, vehicle or mount."""

    name: str
    about: str | None
    figures: dict[str, Value]
    """As the ruleset file gives them."""


class DescribedPace(DescribedEntry):
    vehicle: bool
    default: bool
    """Used when a request names no pace: on foot, or with a vehicle if it is a vehicle's."""
    forages: bool
    """Also used by default when the party's rations are given."""


class DescribedTransport(DescribedEntry):
    paces: list[str]
    """None of them, if it has a speed of its own."""
    burns_fuel: bool
    style: Style
    """How it is drawn."""
    bundled: bool
    """Whether it is there without the house rules."""


class DescribedClimate(Model):
    name: str
    rows: list[ClimateRow]
    bundled: bool
    """Whether the bundled ruleset has one of this name."""


class DescribedSupply(DescribedEntry):
    bundled: bool
    """Whether the bundled ruleset has it."""


class DescribedRow(Model):
    faces: tuple[int, int]
    """The lowest and the highest that give it."""
    kind: str | None
    table: str | None
    """Roll again on this one."""


class DescribedTable(Model):
    name: str
    die: int
    """The highest roll."""
    dice: str
    """Such as "d20" or "2d6"."""
    night: str | None
    rows: list[DescribedRow]


class DescribedKind(Model):
    """What a table can give."""

    name: str
    label: str
    encounter: bool
    hostile: bool


class Units(Model):
    distance: str
    movement: str
    """What a step's cost is counted in."""
    supplies: list[str]
    can: int
    """Fuel in a spare can."""


class DescribedSchedule(Model):
    start: str
    hours: float
    """With `start`, the window of a request that gives none."""
    steps: Literal["fit", "continue", "bank"]
    pace_changes: Literal["step", "day"]
    waiting: bool
    rest_every: int
    weather_changes: list[str]
    """A day of the forecast is one name, or a list with a name for each of these times."""
    light: dict[str, str]
    """When each phase starts."""
    noise: bool
    """Whether noise at a stop brings a check."""


class Rules(RulesetSummary):
    """A ruleset as it is played, with any house rules."""

    house_rules: list[str]
    """Whatever differs from the bundled ruleset."""
    house_rules_in_words: list[str]
    """The same, without the file's keys."""
    objectives: list[Objective]
    units: Units
    schedule: DescribedSchedule
    terrain: list[DescribedEntry]
    paces: list[DescribedPace]
    weather: list[DescribedEntry]
    """The first is assumed where a forecast ends."""
    climates: list[DescribedClimate]
    transport: list[DescribedTransport]
    """All that a request's `transport` may name, vehicles and mounts too."""
    vehicles: list[DescribedEntry]
    mounts: list[DescribedEntry]
    loads: list[DescribedEntry]
    supplies: list[DescribedSupply]
    """Those with no `daily` are rations."""
    sizes: dict[str, float]
    """Rations a day for a member of each size."""
    party: list[DescribedOption]
    """Keys of a request's `party`, beside size, rations and members."""
    rulings: list[DescribedOption]
    """Changed under `[settings]` in a ruleset file, or `[rules.settings]` in a map."""
    kinds: list[DescribedKind]
    tables: list[DescribedTable]


class RulesetList(Model):
    rulesets: list[RulesetSummary]


def bundled_rulesets() -> RulesetList:
    books = [load_ruleset(name, None) for name in bundled(RULESETS)]
    return RulesetList(
        rulesets=[
            RulesetSummary(id=book.id, name=book.ruleset.name, about=book.ruleset.about) for book in books
        ]
    )


def describe_rules(book: Rulebook) -> Rules:
    ruleset, measure = book.ruleset, book.ruleset.measure
    return Rules(
        id=book.id,
        name=ruleset.name,
        about=ruleset.about,
        house_rules=book.house_rules,
        house_rules_in_words=[*differences_in_words(book.base_document, book.document, ruleset.settings)],
        objectives=ruleset.objectives,
        units=Units(
            distance=measure.unit,
            movement=measure.movement,
            supplies=list(ruleset.supplies.kinds),
            can=ruleset.supplies.can,
        ),
        schedule=DescribedSchedule(
            **ruleset.schedule.model_dump(include=set(DescribedSchedule.model_fields)),
            light=ruleset.light,
            noise=ruleset.checks.noise,
        ),
        terrain=[_entry(*item) for item in ruleset.terrain.items()],
        paces=[
            DescribedPace(
                **dict(_entry(name, pace)), vehicle=pace.vehicle, default=pace.default, forages=pace.forages
            )
            for name, pace in ruleset.paces.items()
        ],
        weather=[_entry(*item) for item in ruleset.weather.items()],
        climates=[
            DescribedClimate(name=name, rows=rows, bundled=name in book.base_document.get("climates", ()))
            for name, rows in ruleset.climates.items()
        ],
        transport=[_transport(book, name) for name in book.transport],
        vehicles=[_entry(*item) for item in ruleset.vehicles.items()],
        mounts=[_entry(*item) for item in ruleset.mounts.items()],
        loads=[_entry(*item) for item in ruleset.loads.items()],
        supplies=[_supply(book, name) for name in ruleset.supplies.kinds],
        sizes={name: float(rations) for name, rations in ruleset.sizes.items()},
        party=[
            _option(book, "party", name, option, option.default) for name, option in ruleset.party.items()
        ],
        rulings=[
            _option(book, "rulings", name, option, ruleset.settings[name])
            for name, option in ruleset.rulings.items()
        ],
        kinds=[
            DescribedKind(
                name=name,
                label=kind.label or name.replace("_", " "),
                encounter=kind.encounter,
                hostile=kind.hostile,
            )
            for name, kind in book.kinds.items()
        ],
        tables=[_table(*item) for item in ruleset.tables.items()],
    )


def _entry(name: str, entry: Properties | Mount) -> DescribedEntry:
    figures = entry.model_dump(mode="json", exclude_defaults=True, exclude={"about", "like", *_PACE_FLAGS})
    return DescribedEntry(name=name, about=entry.about, figures=figures)


def _transport(book: Rulebook, name: str) -> DescribedTransport:
    transport = book.transport[name]
    figures = transport.model_dump(mode="json", exclude_defaults=True, exclude={"about", "like", "paces"})
    if isinstance(speeds := figures.get("speed"), dict):
        figures["speed"] = [f"{speed} on {ground}" for ground, speed in speeds.items()]
    if "days" in figures:
        figures["days"] = [*map(str, transport.days)]
    return DescribedTransport(
        name=name,
        about=transport.about,
        figures=figures,
        paces=transport.paces or [],
        burns_fuel=burns_fuel(transport, book.ruleset),
        style=style_of(name, book),
        bundled=name not in book.ruleset.transport or name in book.base_document.get("transport", ()),
    )


def _supply(book: Rulebook, name: str) -> DescribedSupply:
    supply, figures = book.ruleset.supplies.kinds[name], dict[str, Value]()
    for key in ("daily", "times"):
        if key in supply.model_fields_set:
            terms = getattr(supply, key)
            figures[key] = " + ".join(map(str, terms)) if isinstance(terms, list) else terms
    figures["weight"] = book.ruleset.weights.get(name, 1)
    figures |= {"refill_at": supply.refill_at} if supply.refill_at else {}
    own = book.base_document.get("supplies", {})
    return DescribedSupply(
        name=name, about=supply.about, figures=figures, bundled=name in (*own, *own.get("names", ["rations"]))
    )


def _option(book: Rulebook, section: str, name: str, option: RuleOption, value: Value) -> DescribedOption:
    choices, kind = choices_of(option, book.ruleset), _KINDS[type(option.default)]
    bounded = choices is None and kind in ("whole", "number")
    return DescribedOption(
        name=name,
        about=option.about,
        kind=kind if choices is None or kind == "choices" else "choice",
        value=value,
        default=book.base_document.get(section, {}).get(name, {}).get("default", option.default),
        choices=choices,
        least=option.least if bounded else None,
        most=option.most if bounded else None,
    )


def _table(name: str, table: Table) -> DescribedTable:
    rows = [
        DescribedRow(faces=(lowest, highest), kind=row.kind, table=row.table)
        for row, lowest, highest, _ in spans_of(table)
    ]
    throw = table.throw
    return DescribedTable(name=name, die=throw.highest, dice=str(throw), night=table.night, rows=rows)
