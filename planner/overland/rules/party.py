"""Who is travelling, and what that comes to under a ruleset."""

from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field

from overland.errors import FieldFault, OverlandError
from overland.limits import LIMITS, require_within
from overland.models import Model, Name, Number, Whole
from overland.names import fold, not_among, pick
from overland.rules.first_release import FirstReleaseMember
from overland.rules.modifiers import Facts, as_fact
from overland.rules.rulebook import entry_facts
from overland.rules.schema.numbers import Scalar, exact
from overland.rules.schema.properties import Mount
from overland.rules.schema.ruleset import Ruleset
from overland.rules.schema.supplies import MOST_SUPPLIES
from overland.rules.validation.options import choices_of, option_fault

Speed = Annotated[Whole, Field(ge=0, le=100)]
Amount = Annotated[Number, Field(ge=0, le=100_000)]
_FOR_ANY_RULES = ("size", "rations", "supplies", "room", "capacity", "members")


class Member(FirstReleaseMember):
    """A traveller, or several alike. What is left out is as for the whole party."""

    name: Name | None = None
    count: Annotated[Whole, Field(ge=1, le=LIMITS.party_size)] = 1
    speed: Annotated[Speed, Field(ge=1)] | None = None
    swim: Speed | None = None
    fly: Speed | None = None
    load: Name | None = None
    mount: Name | Mount | None = None
    """One of the ruleset's mounts, or its figures."""
    size: Name | None = None
    rations: Annotated[Number, Field(ge=0, le=1_000)] | None = None
    """Eaten in a day, where that does not go by size."""
    survival: Annotated[Whole, Field(ge=0, le=100)] | None = None


class Party(Model):
    """Further keys are the ruleset's own party options."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Scalar | list[Name]] = Field(init=False)

    size: Annotated[Whole, Field(ge=1, le=LIMITS.party_size)] | None = None
    """4, or as many as `members` lists."""
    detection_bonus: Annotated[Whole, Field(ge=-100, le=100)] | None = None
    speed: Annotated[Speed, Field(ge=1)] | None = None
    """Segments or movement points a day."""
    rations: Amount | None = None
    """Carried at the start, for everyone together: this much of each ration, such as food and water."""
    supplies: dict[Name, Amount | Literal["full"]] = Field({}, max_length=MOST_SUPPLIES)
    """Carried at the start, by name; "full" is all that the load allows. The rest are only reported."""
    room: dict[Name, Amount] = Field({}, max_length=MOST_SUPPLIES)
    """What a refill brings each supply up to, where that is more than the party sets out with."""
    capacity: Annotated[Number, Field(ge=0, le=10**6)] | None = None
    """What its supplies may weigh, in place of what the rules make of its packs, beasts and cargo space."""
    members: list[Member] = Field([], max_length=LIMITS.party_size)


def uncounted(party: Party) -> Party:
    """The same party, whose supplies are reported but never run out."""
    return party.model_copy(update={"rations": None, "supplies": {}})


def party_facts(party: Party, ruleset: Ruleset) -> Facts:
    """The party as attributes. The slowest member or mount sets each speed."""
    options = _options(party, ruleset)
    members = party.members or [Member(count=party.size or options.get("size", 4))]
    size = sum(member.count for member in members)
    require_within(size, LIMITS.party_size, "travellers", "List fewer.")
    if party.size not in (None, size):
        fault = FieldFault(("size",), f"The party is {party.size}, but {size} travellers are listed.")
        detail = f"party.size is {party.size}, but party.members lists {size}."
        raise OverlandError("invalid_request", detail, faults=[fault])
    travellers = [_traveller(member, options, ruleset) for member in members]
    facts = {f"party.{name}": as_fact(value) for name, value in options.items()}
    facts.update({f"party.{name}": min(one[name] for one in travellers) for name in ("speed", "swim", "fly")})
    facts["party.size"] = size
    facts["party.mounted"] = any(one["mounted"] for one in travellers)
    facts["party.survival"] = max(one["survival"] for one in travellers)
    facts["party.eaters"] = sum(one["eats"] for one in travellers)
    facts["party.naturewalk"] = tuple(sorted(set.intersection(*(one["naturewalk"] for one in travellers))))
    if ruleset.loads:
        heaviest = max((one["load"] for one in travellers), key=list(ruleset.loads).index)
        facts.update(entry_facts("load", heaviest, ruleset.loads[heaviest]), **{"party.load": heaviest})
    return facts


def _options(party: Party, ruleset: Ruleset) -> dict[str, Any]:
    options: dict[str, Any] = {name: option.default for name, option in ruleset.party.items()}
    given = {key: value for key, value in party if value is not None and key not in _FOR_ANY_RULES}
    for key, value in given.items():
        if key not in ruleset.party:
            known = [*_FOR_ANY_RULES, *ruleset.party]
            raise OverlandError(
                "invalid_request", not_among(key, known, f"party option under {ruleset.name}")
            )
        choices = choices_of(ruleset.party[key], ruleset)
        spelled = {fold(choice): choice for choice in choices or () if isinstance(choice, str)}
        if isinstance(value, list):
            options[key] = [spelled.get(fold(item), item) for item in value]
        else:
            options[key] = spelled.get(fold(value), value) if isinstance(value, str) else value
        if fault := option_fault(ruleset.party[key], options[key], choices):
            raise OverlandError("invalid_request", f"party.{key}: {fault}.")
    return options


def _traveller(member: Member, options: dict[str, Any], ruleset: Ruleset) -> dict[str, Any]:
    own = {key: value for key, value in member if value is not None}
    for key in ("speed", "swim", "fly", "load", "mount", "survival"):
        if key in own and key not in ruleset.party:
            raise OverlandError("invalid_request", f"A member's {key} means nothing under {ruleset.name}.")
    given = {"speed": 0, "swim": 0, "fly": 0, "survival": 0, "mount": "none", **options, **own}
    mount = given["mount"]
    if isinstance(mount, str):
        mount = ruleset.mounts.get(pick(mount, ["none", *ruleset.mounts], "mount"))
    rations = 0 if member.fasts else member.rations
    eats = _appetite(member.size, ruleset) if rations is None else exact(rations)
    naturewalk = set(given.get("naturewalk", ()))
    if mount is not None:
        given.update(speed=mount.speed, swim=mount.swim, fly=mount.fly)
        eats += _appetite(mount.size, ruleset) if mount.size else 0
        naturewalk |= {pick(name, ruleset.terrain, "terrain") for name in mount.naturewalk}
    if ruleset.loads:
        given["load"] = pick(given.get("load", next(iter(ruleset.loads))), ruleset.loads, "load")
        slower = getattr(ruleset.loads[given["load"]], "slower", 0) - (mount.carries if mount else 0)
        given["speed"] = max(0, given["speed"] - max(0, slower))
    return {**given, "mounted": mount is not None, "eats": eats * member.count, "naturewalk": naturewalk}


def _appetite(size: str | None, ruleset: Ruleset) -> Fraction:
    return Fraction(1) if size is None else ruleset.sizes[pick(size, ruleset.sizes, "creature size")]
