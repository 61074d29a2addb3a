"""Looking at rulesets, and at the formats of files."""

from typing import Annotated, Any

from fastapi import APIRouter, Path

from overland.present.exports.file_schemas import FileKind, file_schema
from overland.present.rules import Rules, RulesetList, bundled_rulesets, describe_rules
from overland.rules.loading import load_ruleset
from overland_api.http.dependencies import TheMap

router = APIRouter(prefix="/v1", tags=["rulesets"])


@router.get("/rulesets")
def list_rulesets() -> RulesetList:
    """The bundled rulesets."""
    return bundled_rulesets()


@router.get("/rulesets/{id}")
def get_ruleset(id: Annotated[str, Path(description="A ruleset's id.", examples=["wasteland"])]) -> Rules:
    """A bundled ruleset: what a request may name under it, and its rulings."""
    return describe_rules(load_ruleset(id, folder=None))


@router.get("/maps/{map}/rules")
def get_rules(world: TheMap) -> Rules:
    """The rules that a map is played by, with its house rules."""
    return describe_rules(world.rules)


@router.get("/schemas/{kind}")
def get_schema(kind: Annotated[FileKind, Path(examples=["map"])]) -> dict[str, Any]:
    """The JSON Schema of a map file or a ruleset file, for editors."""
    return file_schema(kind)
