"""The rolls beside a table's rows: reading them, telling their dice, and finding gaps and overlaps."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from overland.present.tables import roll_text
from overland.rules.notation import NOTATION, Throw, one_die, table_throw

Range = tuple[int | None, int | None]
"""The lowest and the highest roll. None is an open end, as in "12+"."""

DASH = "[-\u2010-\u2015\u2212~]"
OR_MORE = r"\+|or (?:more|higher|above|over)|and (?:up|above|over)"
OR_LESS = r"or (?:less|lower|under|below|fewer)|and (?:under|below)"
DICE_NAMED = re.compile(rf"(?<![\w+]){NOTATION}(?!\w)", re.I)
_USUAL_DICE = (2, 3, 4, 6, 8, 10, 12, 20, 30, 50, 100, 1000)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"({'|'.join(_MONTHS)})[a-z]{{0,6}}"
_DATES = re.compile(
    rf"(?:\d{{4}}-(\d\d)-(\d\d)|(\d\d?)[/.](\d\d?)[/.](?:\d\d){{1,2}}|(\d\d?)[-. ]+{_MONTH}(?:[- ]\d{{2,4}})?"
    rf"|{_MONTH}[- ](\d\d?))(?:[ t]00:00(?::00)?)?"
)


class Misfit(NamedTuple):
    index_of_row: int
    text: str


def is_date(text: str) -> bool:
    return bool(_DATES.fullmatch(text.lower()))


@lru_cache(maxsize=4096)
def ranges_of(text: str) -> tuple[Range, ...]:
    """Empty for text that is no roll."""
    text = " ".join(text.lower().split())
    if not text or len(text) > 60:
        return ()
    # A spreadsheet turns 2-4 into the 2nd of April or February 4th. Either holds the same two numbers.
    if date := _DATES.fullmatch(text):
        low, high = sorted(int(it) if it.isdigit() else _MONTHS.index(it) + 1 for it in date.groups() if it)
        return ((low, high),)
    text = re.sub(r"(?<=\d)(%|\.0+$)", "", text).strip("()[].:'=\"# ")
    parts = [_range(part.strip()) for part in re.split(r"[,;/&]|(?:\bor|\band) (?=\d)", text)]
    return tuple(span for part in parts for span in part) if all(parts) else ()


def _range(text: str) -> list[Range]:
    if found := re.fullmatch(rf"(\d{{1,4}})(?: ?(?:{DASH}{{1,2}}|to|\.\.) ?(\d{{1,4}}))?", text):
        low, high = found[1], found[2] or found[1]
        # On percentile dice 00 is 100, and on a d10, 0 is 10.
        if int(high) == 0 and (len(high) > 1 or int(low) > 0):
            top = 10 ** max(len(high), len(low))
            return [(int(low) or top, top)]
        return [(int(low), int(high))]
    if found := re.fullmatch(rf"(\d{{1,4}}) ?(?:{OR_MORE})|(?:>=|\u2265) ?(\d{{1,4}})", text):
        return [(int(found[1] or found[2]), None)]
    if found := re.fullmatch(rf"(\d{{1,4}}) ?(?:{OR_LESS})|(?:<=|\u2264|up to) ?(\d{{1,4}})", text):
        return [(None, int(found[1] or found[2]))]
    return []


def first_number(text: str) -> int:
    """Of text that is a roll."""
    low, high = ranges_of(text)[0]
    return (high or 0) if low is None else low


def numbers_in(rolls: Sequence[str]) -> list[int]:
    return sorted({end for text in rolls for span in ranges_of(text) for end in span if end is not None})


def dice_for(rolls: Sequence[str]) -> list[Throw]:
    """The usual dice that give just these rolls. There is one, unless it cannot be told."""
    spans = [span for text in rolls for span in ranges_of(text)]
    if not (numbers := numbers_in(rolls)):
        return []
    low, high = numbers[0], numbers[-1]
    if any(None in span for span in spans):
        return []
    if low == 0:
        return [one_die(high + 1)] if high in (9, 99, 999) else []
    if low == 1:
        is_plain_list = all(first == last for first, last in spans) and high <= _USUAL_DICE[-1]
        return [one_die(high)] if high in _USUAL_DICE or is_plain_list else []
    written = {(2, 20): ["2d10", "d8+d12"], (11, 44): ["d44"], (11, 66): ["d66"], (11, 88): ["d88"]}
    if low <= 6 and high / low in (4, 6, 8, 10, 12, 20):
        written.setdefault((low, high), [f"{low}d{high // low}"])
    return [table_throw(dice) for dice in written.get((low, high), [])]


def fitted(rolls: Sequence[str], names: Sequence[str], throw: Throw) -> tuple[list[list[int]], list[Misfit]]:
    """The totals of each roll, and whatever keeps them from covering the dice exactly once.

    `names` are what to call the rows, such as "row 4".
    """
    totals: list[list[int]] = []
    owners: dict[int, int] = {}
    misfits: list[Misfit] = []
    for index, text in enumerate(rolls):
        own, fault = _totals(text, throw)
        totals.append(own)
        if shared := [total for total in own if total in owners]:
            other = owners[shared[0]]
            both = runs_text([total for total in shared if owners[total] == other])
            fault = f"{text} overlaps {names[other]} ({rolls[other]}): both have {both}. Change one of them."
        if fault:
            misfits.append(Misfit(index, fault))
        owners |= {total: index for total in own if total not in owners}
    # A roll that cannot be read leaves a gap too, which is not worth a second message.
    return totals, sorted([*misfits, *(_gaps(owners, rolls, names, throw) if all(totals) else ())])


def _totals(text: str, throw: Throw) -> tuple[list[int], str | None]:
    if not (spans := ranges_of(text)):
        wrong = f'"{text[:60]}" is not a roll.' if text else "There is no roll."
        return [], f"{wrong} Write a number, or a range such as 2-4."
    totals: set[int] = set()
    for first, last in spans:
        low, high = throw.lowest if first is None else first, throw.highest if last is None else last
        if first is not None and last is not None and low > high:
            return [], f"{text} runs backwards. Write the lower number first."
        if low == 0 and throw in map(one_die, (10, 100, 1000)):
            totals.add(throw.highest)
            if high == 0:
                continue
            low = 1
        if impossible := [end for end in (low, high) if end not in throw.ways]:
            gives = f"which gives {throw.lowest} to {throw.highest}"
            return [], f"{impossible[0]} cannot come up on {throw}, {gives}. Change the roll, or the dice."
        totals.update(total for total in range(low, high + 1) if total in throw.ways)
    return sorted(totals), None


def _gaps(owners: dict[int, int], rolls: Sequence[str], names: Sequence[str], throw: Throw) -> list[Misfit]:
    runs = [(owner, list(totals)) for owner, totals in groupby(throw.ways, owners.get)]
    gaps = []
    for at, (owner, totals) in enumerate(runs):
        before, after = (runs[side][0] if 0 <= side < len(runs) else None for side in (at - 1, at + 1))
        if owner is not None:
            continue
        if after is None:
            index, where = before or 0, f"after {rolls[before or 0]}, though {throw} goes that high"
        elif before is None:
            index, where = after, f"before {rolls[after]}, though {throw} goes that low"
        else:
            index, where = after, f"between {names[before]} ({rolls[before]}) and this one ({rolls[after]})"
        missing = roll_text(totals[0], totals[-1])
        gaps.append(Misfit(index, f"There is a gap: no row has {missing}, {where}. Add a row, or widen one."))
    return gaps


def runs_text(totals: Sequence[int]) -> str:
    runs = [[total for _, total in run] for _, run in groupby(enumerate(totals), lambda it: it[1] - it[0])]
    return ", ".join(roll_text(run[0], run[-1]) for run in runs)
