"""The OpenAPI document is the API's contract. These tests find every call in it by themselves.

Accept a change to it:  OVERLAND_REFRESH=1 pytest tests/service/test_openapi.py -k snapshot
Fuzz for longer:        OVERLAND_FUZZ=200 pytest tests/service/test_openapi.py -k schemathesis
"""

import json
import os
from pathlib import Path

import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator
from schemathesis import GenerationMode, checks

from service.serving import TRIP, offer, ok

SNAPSHOT = Path(__file__).with_name("openapi.json")
FUZZING = settings(
    max_examples=int(os.environ.get("OVERLAND_FUZZ", "6")),
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
checks.load_all_checks()
CHECKS = checks.CHECKS.get_by_names(
    [
        "not_a_server_error",
        "status_code_conformance",
        "content_type_conformance",
        "response_headers_conformance",
    ]
)


def assert_conforms(document, case, reply):
    """Bodies go to jsonschema, since Schemathesis's own check fails on OpenAPI 3.1's tuples."""
    case.validate_response(reply, checks=CHECKS)
    if reply.content and (media_type := reply.headers.get("content-type", "")).endswith("json"):
        status, components = str(reply.status_code), document["components"]
        listed = components if reply.is_error else document["paths"][case.path][case.method.lower()]
        schema = listed["responses"][status]["content"][media_type].get("schema", {})
        Draft202012Validator({**schema, "components": components}).validate(reply.json())


def examples(operation):
    media = operation.get("requestBody", {}).get("content", {}).get("application/json", {})
    return [example["value"] for example in media.get("examples", {}).values()]


def without_wording(table):
    """Also sorts alternatives, whose order Python's cache of types takes from the order of imports."""
    wording = ("title", "summary", "description")
    table.get("anyOf", []).sort(key=lambda choice: json.dumps(choice, sort_keys=True))
    return {key: value for key, value in table.items() if not (key in wording and isinstance(value, str))}


def test_the_document_matches_its_snapshot(gm):
    document = gm.get("/openapi.json").json(object_hook=without_wording)
    del document["info"]["version"]
    if os.environ.get("OVERLAND_REFRESH"):
        SNAPSHOT.write_text(json.dumps(document, indent=1, sort_keys=True) + "\n", encoding="utf-8")
    assert document == json.loads(SNAPSHOT.read_text(encoding="utf-8")), __doc__


def test_every_call_and_model_has_a_name_of_its_own(gm):
    document = ok(gm.get("/openapi.json"))
    names = [it["operationId"] for methods in document["paths"].values() for it in methods.values()]
    assert sorted(names) == sorted(set(names))
    # Two models of one name would be told apart by their modules, which are not part of the API.
    assert [name for name in document["components"]["schemas"] if "__" in name] == []


def test_every_call_that_needs_no_stored_id_has_examples_that_work(gm):
    schema = schemathesis.openapi.from_dict(document := ok(gm.get("/openapi.json")))
    for template, methods in document["paths"].items():
        path, post = template.replace("{map}", "arizona"), methods.get("post", {})
        if "{" not in path and "application/json" in post.get("requestBody", {}).get("content", {}):
            assert examples(post), f"POST {template} has no example"
            for body in examples(post):
                reply = gm.post(path, json=body)
                assert reply.is_success, f"POST {path}: {reply.text}"
                assert_conforms(
                    document, schema[template]["POST"].Case(path_parameters={"map": "arizona"}), reply
                )


def real_values(gm, template):
    """Values that name something, so that a call gets further than 404."""
    made = {"id": "wasteland"}
    if "/journeys/" in template or "{link}/journey" in template:
        made = ok(gm.post("/v1/maps/valley/journeys", json={**TRIP, "route": "North way", "seed": 1}))
    elif "/offers/" in template or "{link}" in template:
        made = offer(gm)
    elif "/parties/" in template:
        made = ok(gm.post("/v1/parties", json={"name": "Drifters"}))
    real = {"map": "valley", "route": "North way", "option": "North way", "trip": TRIP, **TRIP}
    return real | made.get("share", {}) | {"id": made["id"], "revision": made.get("revision")}


def test_schemathesis_finds_no_server_error_and_no_reply_off_its_schema(gm, subtests, same_examples):
    document = ok(gm.get("/openapi.json"))
    for found in schemathesis.openapi.from_dict(document).get_all_operations():
        operation = found.ok()
        with subtests.test(operation.label):
            fuzz(gm, document, operation, real_values(gm, operation.path))


def fuzz(gm, document, operation, real):
    cases = st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode])

    @FUZZING
    @given(cases, st.integers(0, 4))
    def call(case, made_up):
        if made_up < 4:
            case.path_parameters = {key: real.get(key, value) for key, value in case.path_parameters.items()}
            if isinstance(case.body, dict):
                case.body = {key: real.get(key, value) for key, value in case.body.items()}
        sent = case.as_transport_kwargs(base_url=str(gm.base_url))
        body = {"json": sent["json"]} if "json" in sent else {"content": sent.get("data")}
        headers = {key: value for key, value in sent["headers"].items() if key.lower() == "content-type"}
        reply = gm.request(sent["method"], sent["url"], params=sent["params"], headers=headers, **body)
        assert_conforms(document, case, reply)

    call()
