"""What lies ahead of a journey's party if no die changes it."""

from overland.play.journeys.marching.staging import Staged
from overland.travel.engine import state as engine
from overland.travel.engine.state import NONE
from overland.travel.stage import played
from overland.travel.timeline import Entry, entries_of, why_stopped

_ENDS = (engine.MOVED, engine.WASTED, engine.WANDERED)


class Outlook:
    """The engine played on from here, with nothing rolled."""

    def __init__(self, staged: Staged) -> None:
        game, chart, stage = staged.game, staged.chart, staged.stage
        game = game._replace(
            terms=game.terms.copy(), party=game.party[[0, 0]], stamps=game.stamps.copy(), given=game.given[:0]
        )
        game.terms["rolls"] = game.terms["pauses"] = False
        game.party["logged"] = 0
        self._log, self.party, self.blocked = played(game), game.party[0], None
        ends = (self._log["what"][:, None] == _ENDS).nonzero()[0]
        self.moves_on = bool(len(ends))
        if self.party["status"] == engine.DONE:
            return
        self._log = self._log[: ends[-1] + 1 if len(ends) else 0]
        here, step = chart.label(chart.where(self.party["node"].item())), self.party["step"].item()
        if step < len(staged.way) and game.steps["kind"][step] == NONE and (to := staged.way[step].to):
            self.blocked = f"The map has no step from {here} to {chart.label(to)}. Replan from there."
        elif step < len(staged.way):
            advice = (
                "Add fuel, walk, or replan."
                if self.party["status"] == engine.DRY
                else "Change the pace, or replan."
            )
            self.blocked = f"The way stops at {here}: {why_stopped(stage, game)}. {advice}"

    def entries(self) -> list[Entry]:
        return entries_of(self._log)

    def until_the_next_step_is_made(self) -> list[Entry]:
        entries = self.entries()
        end = next((number for number, entry in enumerate(entries) if entry.what in _ENDS), len(entries))
        last = end + 1
        while (
            last < len(entries)
            and entries[last].time == entries[end].time
            and entries[last].cell == entries[end].cell
        ):
            last += 1
        return [
            it
            for number, it in enumerate(entries[:last])
            if number <= end or it.what != engine.CHECKED or it.amount == NONE
        ]
