"""JSON Schemas of map and ruleset files, with which editors complete and check them."""

from typing import Any, Literal

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from overland.maps.schema import MapFile
from overland.present.rules import DescribedOption, describe_rules
from overland.rules.loading import REFERENCE, load_ruleset
from overland.rules.schema.ruleset import Ruleset
from overland_data import RULESETS, bundled

FileKind = Literal["map", "ruleset"]
Schema = dict[str, Any]
_DRAFT = "http://json-schema.org/draft-07/schema#"  # the newest that the usual TOML editors all read
_FRACTION = {"type": "string", "pattern": "^-?([0-9]+ +)?[0-9]+ ?/ ?[0-9]+$"}
_TYPES = {"flag": "boolean", "whole": "integer", "number": "number", "text": "string"}


class _ForToml(GenerateJsonSchema):
    """TOML has no null, and draft 7 has no prefixItems."""

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        described = super().default_schema(schema)
        if not isinstance(described.get("default"), bool | int | float | str):
            described.pop("default", None)
        return described

    def tuple_schema(self, schema: core_schema.TupleSchema) -> JsonSchemaValue:
        described = super().tuple_schema(schema)
        described["items"] = described.pop("prefixItems", described.get("items", {}))
        return described

    def function_before_schema(self, schema: core_schema.BeforeValidatorFunctionSchema) -> JsonSchemaValue:
        """A list that is checked beforehand takes one item in place of a list, and a number a fraction."""
        described = super().function_before_schema(schema)
        if described.get("type") == "array":
            return {"anyOf": [described, described["items"]]}
        return {"anyOf": [described, _FRACTION]} if described.get("type") == "number" else described

    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def file_schema(kind: FileKind) -> Schema:
    """The schema of a map file or of a ruleset file. `overland check` finds what a schema cannot."""
    rules = _generated(Ruleset)
    definitions, whole = rules.pop("$defs"), rules.pop("required")
    # House rules are merged key by key, so only what stands in a list must be complete.
    in_lists = {
        node["items"].get("$ref")
        for node in _nodes(definitions, rules)
        if isinstance(node.get("items"), dict)
    }
    for name, definition in definitions.items():
        if f"#/definitions/{name}" not in in_lists:
            definition.pop("required", None)
    rules["properties"]["extends"]["examples"] = list(bundled(RULESETS))
    definitions = {name: _or_setting(part) for name, part in {**definitions, "Ruleset": rules}.items()}
    definitions["Setting"] = {
        "description": "The value of one of the rulings.",
        "type": "string",
        "pattern": f"^{REFERENCE.pattern}$",
    }
    settings = {name: _settings(name) for name in bundled(RULESETS)}
    if kind == "ruleset":
        body = {**definitions.pop("Ruleset"), "if": {"required": ["extends"]}, "else": {"required": whole}}
        cases = [_when("extends", name, part) for name, part in settings.items()]
    else:
        body = _generated(MapFile)
        definitions |= body.pop("$defs")
        body["properties"]["ruleset"]["examples"] = list(settings)
        body["properties"]["rules"] = {
            "description": body["properties"]["rules"]["description"],
            "allOf": [{"$ref": "#/definitions/Ruleset"}],
        }
        cases = [_when("ruleset", name, {"properties": {"rules": part}}) for name, part in settings.items()]
    return {
        "$schema": _DRAFT,
        **body,
        "title": f"Overland {kind} file",
        "allOf": cases,
        "definitions": definitions,
    }


def _generated(model: type[BaseModel]) -> Schema:
    return model.model_json_schema(ref_template="#/definitions/{model}", schema_generator=_ForToml)


def _nodes(*parts: object) -> list[Schema]:
    found: list[Schema] = []
    for part in parts:
        if isinstance(part, dict):
            found += [part, *_nodes(*part.values())]
        elif isinstance(part, list):
            found += _nodes(*part)
    return found


def _or_setting(part: Any) -> Any:
    """The same, with "$setting" allowed in place of any value that is not free text anyway."""
    if not isinstance(part, dict):
        return part
    if part.get("type") in ("boolean", "integer", "number") or "enum" in part or "pattern" in part:
        notes = {key: value for key, value in part.items() if key in ("description", "default")}
        rule = {key: value for key, value in part.items() if key not in notes}
        fractions = [_FRACTION] * (rule.get("type") == "number")
        return {**notes, "anyOf": [rule, *fractions, {"$ref": "#/definitions/Setting"}]}
    inside = {key: _or_setting(part[key]) for key in ("items", "additionalProperties") if key in part}
    if "anyOf" in part:
        inside["anyOf"] = list(map(_or_setting, part["anyOf"]))
    if "properties" in part:
        inside["properties"] = {
            key: value if key == "format" else _or_setting(value) for key, value in part["properties"].items()
        }
    return {**part, **inside}


def _when(key: str, name: str, then: Schema) -> Schema:
    by_default = key == "ruleset" and name == MapFile.model_fields[key].default
    return {
        "if": {"properties": {key: {"const": name}}, "required": [] if by_default else [key]},
        "then": then,
    }


def _settings(name: str) -> Schema:
    rulings = describe_rules(load_ruleset(name, None)).rulings
    return {"properties": {"settings": {"properties": {ruling.name: _setting(ruling) for ruling in rulings}}}}


def _setting(ruling: DescribedOption) -> Schema:
    described = {
        "description": ruling.about,
        "default": ruling.default,
        "type": "array" if ruling.kind == "choices" else _TYPES.get(ruling.kind),
        "enum": ruling.choices if ruling.kind == "choice" else None,
        "minimum": ruling.least,
        "maximum": ruling.most,
    }
    return {key: value for key, value in described.items() if value is not None}
