"""Single dice, weather and checks, from a seed or as the table rolled them."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import count

from overland.errors import OverlandError, located
from overland.names import pick
from overland.play.reply import Die, Rolled
from overland.rules.attributes import OUTCOMES
from overland.rules.dice import NOTHING
from overland.rules.entries import TABLE_IN_TEXT, table_called, tells, with_dice_rolled
from overland.rules.rulebook import Check, Rulebook
from overland.rules.schema.tables import Kind, Row, Table
from overland.words import spoken

Key = tuple[int | str | None, ...]
_PERCENTILE = 100
_MOST_TRIES = 2_000
"""A chance that a d100 cannot show has no faces."""
_MOST_TABLES_IN_AN_ENTRY = 20


def label_of(name: str, kind: Kind) -> str:
    return kind.label or spoken(name)


def _hashed(*key: object) -> int:
    return int.from_bytes(hashlib.blake2b(repr(key).encode(errors="replace"), digest_size=8).digest())


class Dice:
    """The `typed` faces come first. The others depend only on the seed, the key and their place in line."""

    def __init__(self, seed: int, *key: int | str | None, typed: Sequence[int] = ()) -> None:
        self._key, self._typed = (seed, *key), typed
        self._faces: list[tuple[int, int]] = []

    @property
    def rolled(self) -> list[Die]:
        return [Die(sides=sides, face=face) for sides, face in self._faces]

    def roll(self, sides: int) -> int:
        number = len(self._faces)
        face = self._typed[number] if number < len(self._typed) else _hashed(*self._key, number) % sides + 1
        if not 1 <= face <= sides:
            raise OverlandError(
                "invalid_request", f"Die {number + 1} is a d{sides}, so it cannot show {face}."
            )
        self._faces.append((sides, face))
        return face

    def chance(self, share: float | Fraction) -> bool:
        """On a d100, so to the nearest hundredth."""
        return self.roll(_PERCENTILE) <= round(share * _PERCENTILE)


def showing(rules: Rulebook, check: Check, key: int, kind: str, detection: str) -> Rolled:
    """Dice that give what the engine drew: the first of a seeded series that do.

    The engine draws with the exact odds, so every face still comes up as often as it should.
    """
    turn = next(it for it in count() if _looked_up(rules, check, Dice(key, "check", it))[1] == kind)
    rolled = resolve(rules, check, key, (turn,), outcome=detection)
    tests = (Dice(key, "test", turn) for turn in range(_MOST_TRIES))
    rolled.detection_dice = next(
        (dice.rolled for dice in tests if _detection(rules, check, dice) == detection), []
    )
    return rolled


def dice_due(rules: Rulebook, check: Check) -> tuple[list[int], list[int]]:
    """The sides of the GM's first dice, and of the players'. A row may call for more of the GM's."""
    throw = rules.tables.table(check.table, check.night).throw
    first = [check.die] if check.die else [sides for sides in throw.sides if sides > 1]
    test = [sides for sides in (check.test_die, check.extra_die) if sides] * check.testers
    return first * check.dice, test if check.test_die else [_PERCENTILE] * (1 + (check.noticed is not None))


def resolve(
    rules: Rulebook,
    check: Check,
    seed: int,
    key: Key,
    typed: Sequence[int] = (),
    typed_test: Sequence[int] = (),
    outcome: str | None = None,
) -> Rolled:
    """One of a check's rolls. `typed` are the GM's dice, and `typed_test` or `outcome` the players'."""
    dice, test = Dice(seed, "check", *key, typed=typed), Dice(seed, "test", *key, typed=typed_test)
    name, kind, entries = _looked_up(rules, check, dice)
    if any("[[" in entry for entry in entries):
        inner = Dice(seed, "entry", *key)
        entries = [_with_tables_rolled(rules, entry, check.night, inner) for entry in entries]
    detection = _detection(rules, check, test) if outcome is None else pick(outcome, OUTCOMES, "outcome")
    own, players = dice.rolled, test.rolled
    for key_name, given, used in (("dice", typed, own), ("detection_dice", typed_test, players)):
        if len(given) > len(used):
            takes = "1 die" if len(used) == 1 else f"{len(used)} dice"
            with located(key_name):
                raise OverlandError("invalid_request", f"That check takes {takes}, not {len(given)}.")
    return Rolled(
        **rules.kinds[kind].model_dump(exclude={"label", "fought"}),
        dice=own,
        table=name,
        kind=kind,
        label=label_of(kind, rules.kinds[kind]),
        entries=entries,
        detection=detection,
        detection_dice=players,
    )


def _looked_up(rules: Rulebook, check: Check, dice: Dice) -> tuple[str, str, list[str]]:
    """The table, kind and entries that the GM's dice give."""
    table = rules.tables.table(check.table, check.night)
    firsts = [dice.roll(check.die) if check.die else _face(dice, table) for _ in range(check.dice)]
    reads_first = not check.die or rules.tables.reads_first_die(table)
    rows = [
        None
        if check.die and face > check.chance
        else _row(table, face if reads_first else _face(dice, table))
        for face in firsts
    ]
    row = next((row for row in rows if row and check.keep and row.kind == check.keep), rows[0])
    return _followed(rules, check.table, row, check.night, dice)


def _face(dice: Dice, table: Table) -> int:
    throw = table.throw
    return throw.total([dice.roll(sides) if sides > 1 else 1 for sides in throw.sides])


def _row(table: Table, face: int) -> Row | None:
    return next((row for row in table.rows if face <= row.upto), None)


def _followed(
    rules: Rulebook, name: str, row: Row | None, night: bool, dice: Dice
) -> tuple[str, str, list[str]]:
    """The table, kind and entries at which a row ends, after rolling on each table that it leads to."""
    kind, entries = (row.kind or NOTHING, row.entries) if row else (NOTHING, [])
    while row and row.table:
        name, table = row.table, rules.tables.table(row.table, night)
        if row := _row(table, _face(dice, table)):
            kind, entries = row.kind or kind, row.entries or entries
    return name, kind, entries


def _with_tables_rolled(rules: Rulebook, entry: str, night: bool, dice: Dice) -> str:
    """The entry with a result in place of each [[table]]. Those results do not change the check's kind."""
    # A row that says to roll twice leads back to its own table, so there must be an end.
    rolls_left = iter(range(_MOST_TABLES_IN_AN_ENTRY))

    def result(found: re.Match[str]) -> str:
        name = table_called(found[1], rules.ruleset.tables)
        if name is None or next(rolls_left, None) is None:
            return found[0]
        _, kind, entries = _followed(rules, name, Row(upto=1, table=name), night, dice)
        text = entries[dice.roll(len(entries)) - 1] if entries else label_of(kind, rules.kinds[kind])
        return TABLE_IN_TEXT.sub(result, text)

    return TABLE_IN_TEXT.sub(result, entry)


def _detection(rules: Rulebook, check: Check, dice: Dice) -> str:
    if check.dc is None:
        notices = dice.chance(check.notice)
        noticed = check.noticed is not None and dice.chance(check.noticed)
        plain = (int(noticed or check.noticed is None)) if notices else 2 + noticed
    else:
        naturals, faces, passed = rules.ruleset.checks.naturals, [], False
        for _ in range(check.testers):
            faces.append(face := dice.roll(check.test_die))
            result = face + (dice.roll(check.extra_die) if check.extra_die else 0) + check.bonus
            passed |= result >= check.dc and not (naturals and face == 1)
        plain = 0 if naturals and check.test_die in faces else 1 if passed else 2 + (naturals and 1 in faces)
    return check.outcomes[plain]


class _Seen:
    """What has been told, counted by the entry that it came from: "5 wolves" is one of "2d4 wolves"."""

    def __init__(self, told: Iterable[str]) -> None:
        self.told = list(told)
        self._counts, self._read = Counter[str](), Counter[str]()

    def times(self, entry: str) -> int:
        self._counts[entry] += sum(tells(entry, told) for told in self.told[self._read[entry] :])
        self._read[entry] = len(self.told)
        return self._counts[entry]


class Dealer:
    """Deals a row's entries like cards, and rolls their dice: none comes twice while another is unseen.

    Dealers with one seed share a shuffle. Give each route the `elsewhere` of those before, and it starts
    with the entries that they did not have.
    """

    def __init__(self, rules: Rulebook, seed: int, used: Iterable[str] = (), elsewhere: Iterable[str] = ()):
        self._rules, self._seed = rules, seed
        self._used, self._elsewhere = _Seen(used), _Seen(elsewhere)

    @property
    def used(self) -> list[str]:
        return list(self._used.told)

    def deal(self, rolled: Rolled, faction: str | None = None) -> Rolled:
        """`faction` is the name of whoever holds the land."""
        ruleset = self._rules.ruleset
        entries = rolled.entries or ruleset.procedure.entries.get(rolled.kind, [])
        if not entries:
            return rolled
        used, elsewhere = self._used.times, self._elsewhere.times
        if (table := ruleset.tables.get(rolled.table)) and table.like and all(map(used, entries)):
            # A terrain has few of its own, so the ruleset's general ones come before any comes twice.
            is_own = any(entries == it.entries.get(rolled.kind) for it in ruleset.tables.values())
            entries = [*entries, *ruleset.procedure.entries.get(rolled.kind, []) * is_own]
        entry = min(entries, key=lambda it: (used(it), elsewhere(it), _hashed(self._seed, it)))
        entry = with_dice_rolled(
            entry, Dice(self._seed, "numbers", entry, used(entry) + elsewhere(entry)).roll
        )
        self._used.told.append(entry)
        return rolled.model_copy(
            update={"entry": entry.replace("{faction}", faction or ruleset.procedure.words.no_faction)}
        )
