"""The weather in each region. It depends on the seed and the calendar alone, so all routes share it."""

from overland.search.arrays import Record
from overland.search.jit import helper, unsigned, whole
from overland.travel.engine.hashing import hashed
from overland.travel.engine.state import NONE, Game


@helper
def sky_over(game: Game, party: Record, kind: int) -> int:
    return whole(party.skies[unsigned(game.region[unsigned(kind)])])


@helper
def roll_weather(game: Game, party: Record, until: int) -> None:
    """Up to this spell. Those between are rolled only where the dice depend on the weather before."""
    lasts = game.weather_dice.shape[2] > 1
    for spell in range(party.spell + 1 if lasts else until, until + 1):
        month = game.months[unsigned(min(spell // game.terms[0].spells, len(game.months) - 1))]
        for region in range(len(game.sky_salts)):
            weather = game.forecast[region, spell] if spell < game.forecast.shape[1] else NONE
            if weather == NONE:
                before = party.skies[region] if lasts and spell else game.weather_dice.shape[2] - 1
                first = game.weather_dice[region, unsigned(month), unsigned(before), 0]
                sides = game.weather_dice[region, unsigned(month), unsigned(before), 1]
                face = hashed(party.sky_key, spell + game.sky_salts[region]) * sides >> 53
                weather = game.weather_faces[unsigned(first + face)]
            party.skies[region] = weather
    party.spell = until
