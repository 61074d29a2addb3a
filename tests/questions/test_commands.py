import json

import pytest
from typer.testing import CliRunner

import overland
from overland_api.cli.app import build_app
from service.serving import TRIP, client_for, ok, refused, written

START = {"from": "Vault"}
RIVAL = {"name": "[red]Gang", "from": [1, 1], "pace": ["low"], "vehicle": {"tank": 30}, "depart": {"day": 2}}
CASES = [
    ("reach Vault --hours 9", "reach", overland.reach, {**START, "hours": 9}, "in 9 h"),
    (
        "reach Vault --tank 2 --until empty_tank",
        "reach",
        overland.reach,
        {**START, "vehicle": {"tank": 2}, "until": "empty_tank"},
        "on this tank",
    ),
    (
        "departures Vault Town --days 2 --times 6:00,9:00 --deadline 'day 5 12:00' "
        "--storm Rain --push-hours 18",
        "departures",
        overland.departures,
        {**TRIP, "days": 2, "times": ["6:00", "9:00"], "deadline": {"day": 5, "time": "12:00"}}
        | {"storms": ["rain"], "push_hours": 18},
        "Sit out the rain",
    ),
    (
        "race Vault Town 1,1 --rival-name [red]Gang --rival-pace low --rival-tank 30 --rival-depart 2 "
        "--seed 3 --weather Roll",
        "race",
        overland.race,
        {**TRIP, "rival": RIVAL, "seed": 3, "weather": "roll"},
        "[red]Gang",
    ),
    (
        "order Vault Town 1,1 --return --stay 2 -i 1",
        "order",
        overland.order,
        {**START, "stops": [{"place": "Town", "hours": 2}, {"place": [1, 1], "hours": 2}], "to": "Vault"},
        "then Vault",
    ),
    ("times vault town", "times", overland.times, {"places": ["Vault", "Town"]}, "The longest trip"),
    (
        "what-if Vault Town --place 1,1 --tiles 1 --area 2,0:3,1 --days 1-2 --storm rain --close Town:3",
        "what-if",
        overland.what_if,
        {
            **TRIP,
            "closures": [
                {"place": "Town", "first_day": 3, "last_day": 3},
                {"place": [1, 1], "tiles": 1, "last_day": 2, "weather": "rain"},
                {"area": [[2, 0], [3, 1]], "last_day": 2, "weather": "rain"},
            ],
        },
        "The same way",
    ),
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return written(tmp_path_factory.mktemp("questions")).parent


@pytest.fixture(scope="module")
def client(folder):
    with client_for(folder, folder / "valley.toml") as client:
        yield client


@pytest.fixture(autouse=True)
def beside_the_map(folder, monkeypatch):
    monkeypatch.chdir(folder)


def run(line):
    command, _, rest = line.partition(" ")
    result = CliRunner().invoke(build_app(), f"{command} valley.toml {rest}", catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return " ".join(result.stdout.split())


@pytest.mark.parametrize(("line", "path", "ask", "body", "words"), CASES, ids=[case[1] for case in CASES])
def test_the_library_the_terminal_and_http_agree(client, line, path, ask, body, words):
    answer = ask(overland.load_map("valley.toml"), body).model_dump(mode="json")
    assert json.loads(run(f"{line} --json")) == answer
    assert ok(client.post(f"/v1/maps/valley/{path}", json=body)) == answer
    assert answer["verdict"] in (printed := run(line))
    assert words in printed


def test_files(client, folder):
    for line, words in (
        ("reach Vault", "Within"),
        ("race Vault Town 1,1", "The rivals"),
        ("order Vault Town", "Vault"),
        ("what-if Vault Town --place 1,1 --days 2-", "Closure"),
    ):
        run(f"{line} --picture out.svg --force")
        assert words in (folder / "out.svg").read_text(encoding="utf-8")
    assert client.post("/v1/maps/valley/reach/picture", json=START).content.startswith(b"\x89PNG")
    run("times -o times.csv")
    assert (
        client.post("/v1/maps/valley/times?format=csv", json={}).content
        == (folder / "times.csv").read_bytes()
    )


@pytest.mark.parametrize(
    ("line", "same"),
    [
        ("departures Vault Town --deadline 102h", "departures Vault Town --deadline 'day 5 12:00'"),
        ("what-if Vault Town --close 1,1:2-", "what-if Vault Town --place 1,1 --days 2-"),
        ("reach Vault --limit days=2", "reach Vault --days 2"),
    ],
)
def test_two_spellings_give_one_answer(line, same):
    assert run(line) == run(same)


def test_price_takes_a_plans_route_and_passes_its_stops():
    def priced(options):
        return json.loads(run(f"price Vault Town {options} --json"))["routes"][0]

    route = json.loads(run("plan Vault Town --json"))["routes"][1]
    assert [priced("--route 2")[key] for key in ("name", "steps")] == [route["name"], route["steps"]]
    assert priced("--via 5,0")["steps"] == priced("--through 5,0")["steps"]


def test_a_table_of_times_overwrites_a_file_only_when_asked(folder):
    (folder / "mine.csv").write_text("mine", encoding="utf-8")
    with pytest.raises(overland.OverlandError, match="--force"):
        run("times -o mine.csv")
    run("times -o mine.csv --force")
    assert "Vault,Town" in (folder / "mine.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("what-if Vault Town", "--place, --area or --link"),
        ("what-if Vault Town --close Town --days 2", "--place, --area or --link"),
        ("what-if Vault Town --area 1,1", "--area"),
        ("what-if Vault Town --place Town --days soon", "--days"),
        ("departures Vault Town --deadline Friday", "Write --deadline"),
        ("race Vault Town Town --rival-window night", "Write --rival-window"),
        ("order Vault Town --return --to Town", "not both"),
    ],
)
def test_a_slip_names_its_option(line, words):
    with pytest.raises(overland.OverlandError, match=words):
        run(line)


def test_past_a_limit_over_http(client):
    reply = client.post("/v1/maps/valley/order", json={**START, "stops": ["Town"] * 9})
    assert "8" in refused(reply, 413, "too_large")
