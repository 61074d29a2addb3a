"""Encounter tables, and the kinds of thing that they give."""

from typing import Annotated

from pydantic import AfterValidator, Field, model_validator

from overland.models import Flag, Model, Name, Text, Whole
from overland.rules.notation import HIGHEST_TOTAL, Throw, one_die, table_throw


class Kind(Model):
    """What a table can give."""

    label: Name | None = None
    encounter: Flag = True
    hostile: Flag = False
    fought: Flag = True
    """false for a hostile kind that is no fight, such as a trap."""
    discovery: Flag = False
    lost: Flag = False


class Row(Model):
    upto: Annotated[Whole, Field(ge=0, le=HIGHEST_TOTAL)]
    """The highest roll that gives this row."""
    kind: Name | None = None
    """Without one, the kind of the row that sent the roll here."""
    table: Name | None = None
    """Roll again on this table."""
    entries: list[Text] = []
    """Things to meet, for sheets and journeys. Dice in them are rolled, and so is a [[table]]."""


class Table(Model):
    dice: Annotated[Name, AfterValidator(lambda dice: str(table_throw(dice)))] | None = None
    """Such as "2d6" or "d8+d12". Without it, the last row's `upto` is the die."""
    rows: list[Row] = Field([], max_length=1_000)
    """In rising order."""
    like: Name | None = None
    """In place of rows: the table whose dice and rows this one has."""
    entries: dict[Name, Annotated[list[Text], Field(max_length=1_000)]] = {}
    """With `like`: things to meet, by kind, for the rows that have none."""
    night: Name | None = None
    """The table to use instead at night."""

    @model_validator(mode="after")
    def _has_rows(self) -> "Table":
        if not (self.rows or self.like):
            raise ValueError("needs rows")
        self.like = None if self.rows else self.like  # A house rule may give rows to a table that had none.
        return self

    def with_rows_of(self, model: "Table") -> "Table":
        rows = [
            row
            if row.entries or row.table
            else row.model_copy(update={"entries": self.entries.get(row.kind or "", [])})
            for row in model.rows
        ]
        return self.model_copy(update={"dice": model.dice, "rows": rows})

    @property
    def throw(self) -> Throw:
        return table_throw(self.dice) if self.dice else one_die(self.rows[-1].upto)

    @property
    def stands_for(self) -> str | None:
        """The table that this one is only another name for."""
        row = self.rows[0]
        is_bare = len(self.rows) == row.upto == 1 and not (row.kind or row.entries)
        return row.table if is_bare else None
