"""Every limit on size and work, in one place. `/v1/status` shows them."""

from dataclasses import dataclass

from overland.errors import OverlandError


@dataclass(frozen=True)
class SizeLimits:
    file_bytes: int = 64 * 2**20  # a file or an upload, counted after decompression
    file_lines: int = 2_000_000
    file_items: int = 5_000_000  # tags, attributes, brackets or words in one file
    body_bytes: int = 2**20  # any other request
    nesting: int = 32
    tiles: int = 1_000_000
    places: int = 20_000
    links: int = 100_000
    link_segments: int = 500_000  # all the links of a map together
    path_tiles: int = 2_000_000  # all the paths and zones of a map together
    ground_kinds: int = 20_000  # different combinations of terrain, faction, zone and length
    stops: int = 12
    transports: int = 8  # on one trip
    ordered_stops: int = 8
    table_places: int = 100
    table_steps: int = 200_000_000  # the places of a table, times the steps of the map
    departures: int = 120
    reach_tiles: int = 250_000  # in one answer
    reach_work: int = 25_000_000  # in one search with no goal, beyond a few passes over the map
    closures: int = 12
    routes: int = 20
    front_routes: int = 20_000  # with "routes": "all"
    reply_steps: int = 300_000
    forecast_days: int = 366
    trip_days: int = 3_650
    party_size: int = 500
    search_edges: int = 40_000_000  # the map's steps, once for each leg of the trip
    search_labels: int = 6_000_000  # held at once by one search
    search_work: int = 100_000_000  # moves and comparisons in one request
    trials: int = 1_000_000
    trial_steps: int = 400_000_000  # trials times the steps of the routes
    picture_pixels: int = 40_000_000
    own_picture_pixels: int = 85_000_000  # in the GM's own picture of a map: 9,200 a side
    own_picture_bytes: int = 256 * 2**20
    campaign_bytes: int = 512 * 2**20  # a campaign file, with its pictures
    exported_edges: int = 600_000  # in a graph that is written to a file
    heavy_requests: int = 32  # running or queued, in one worker process
    player_body_bytes: int = 8_192
    player_requests_per_minute: int = 1_200  # for one link, which a whole table polls
    votes_per_offer: int = 200
    journey_moments: int = 5_000  # the steps, camps and changes in one journey
    cached_maps: int = 16


LIMITS = SizeLimits()


def require_within(count: float, limit: int, what: str, advice: str) -> None:
    """Refuse `count` of `what` when that is past its limit."""
    if count > limit:
        raise OverlandError(
            "too_large", f"{count:,.0f} {what} are more than the limit of {limit:,}. {advice}"
        )
