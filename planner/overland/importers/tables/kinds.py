"""Giving kinds to rows that have none: above all, which of them are hostile."""

import re
from collections.abc import Sequence

from overland.errors import FieldFault, OverlandError
from overland.importers.tables.rolls import DASH, ranges_of
from overland.names import fold
from overland.present.tables import hostile_kind, peaceful_kind
from overland.rules.dice import NOTHING
from overland.rules.rulebook import Rulebook

_NOTHING = re.compile(
    rf"{DASH}+|n/a|(?:none|nothing(?: happens| of note| special| unusual| interesting)?"
    r"|uneventful|all (?:is )?quiet|no (?:random )?(?:encounters?|events?))"
    r"(?:\.?|(?P<more>(?:[.,;:(]| \(| but | except | [-\u2013\u2014] ).+))",
    re.I,
)
_TAG = re.compile(r" ?[(\[]([^()\[\]]{1,30})[)\]]$|^[(\[]([^()\[\]]{1,30})[)\]] ?")
_HOSTILE = ("hostile", "combat", "fight", "enemy", "unfriendly", "aggressive")
_PEACEFUL = (
    "neutral",
    "friendly",
    "peaceful",
    "harmless",
    "social",
    "non combat",
    "not hostile",
    "non hostile",
)
_YES, _NO = ("yes", "y", "x", "true", "1", "\u2713", "\u2714"), ("no", "n", "false", "0")


class Kinds:
    """The ruleset's kinds, by the words that people use for them."""

    def __init__(self, rules: Rulebook) -> None:
        self._kinds = kinds = rules.kinds
        self.hostile, self.peaceful = hostile_kind(rules), peaceful_kind(rules)
        self._by_word = {word: peaceful_kind(rules, word) for word in _PEACEFUL}
        self._by_word |= dict.fromkeys(_HOSTILE, self.hostile)
        self._by_word |= {
            fold(word): name for name, kind in kinds.items() for word in (kind.label or name, name)
        }

    def is_hostile(self, kind: str) -> bool:
        return self._kinds[kind].hostile

    def marked(self, kind: str | None, is_hostile: bool) -> str:
        """A row's kind once the GM has said whether it is hostile. A quiet row stays quiet."""
        if kind and (kind == NOTHING or self.is_hostile(kind) == is_hostile):
            return kind
        return self.hostile if is_hostile else self.peaceful

    def stated(self, entries: Sequence[str], mark: str) -> tuple[str | None, list[str]]:
        """The kind that the file gives a row, if any, and the entries without the words that gave it."""
        if len(entries) == 1 and (nothing := _NOTHING.fullmatch(entries[0])):
            return NOTHING, list(entries) if nothing["more"] else []
        word = fold(mark).strip(".!")
        kind = self.hostile if word in _YES else self.peaceful if word in _NO else self._by_word.get(word)
        texts = []
        for entry in entries:
            if (tag := _TAG.search(entry)) and (tagged := self._by_word.get(fold(tag[1] or tag[2]))):
                kind, entry = kind or tagged, entry.replace(tag[0], "")
            texts.append(f"{entry} ({mark})" if word and not kind else entry)
        return kind, list(filter(None, texts))


class Marks:
    """The rows that an option picks, by roll or by word."""

    def __init__(self, option: str, values: Sequence[str]) -> None:
        self._option = option
        self._items = [
            (fold(table), item.strip())
            for table, _, items in (value.rpartition(":") for value in values)
            for item in items.split(",")
            if item.strip()
        ]
        self._unused = {item for item in self._items if fold(item[1]) != "none"}

    def for_table(self, names: Sequence[str], is_inner: bool) -> list[tuple[str, str]]:
        """Bare rolls mean the table that was asked for, and not those that it leads to."""
        folded = set(map(fold, names))
        return [
            (table, item)
            for table, item in self._items
            if (table in folded if table else not (is_inner and ranges_of(item)))
        ]

    def picks(self, items: Sequence[tuple[str, str]], totals: Sequence[int], entries: Sequence[str]) -> bool:
        found = {it for it in items if _is_picked(it[1], totals, entries)}
        self._unused -= found
        return bool(found)

    def require_all_used(self) -> None:
        for table, item in sorted(self._unused):
            where = f' of a table called "{table}"' if table else ""
            text = f'No row{where} has "{item}". Give a roll such as 2-4, or a word from an entry.'
            raise OverlandError(
                "invalid_request", f"{self._option}: {text}", faults=[FieldFault((self._option,), text)]
            )


def _is_picked(item: str, totals: Sequence[int], entries: Sequence[str]) -> bool:
    if spans := ranges_of(item):
        return any(
            (low or 0) <= total <= (total if high is None else high)
            for low, high in spans
            for total in totals
        )
    word = re.compile(rf"(?<!\w){re.escape(fold(item))}")
    return fold(item) == "all" or any(word.search(fold(entry)) for entry in entries)
