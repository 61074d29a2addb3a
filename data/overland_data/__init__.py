"""The rulesets and maps that come with Overland."""

from pathlib import Path

RULESETS = Path(__file__).parent / "rulesets"
MAPS = Path(__file__).parent / "maps"


def bundled(folder: Path) -> dict[str, Path]:
    """The files of one of the folders above, by id."""
    return {path.stem: path for path in sorted(folder.glob("*.toml"))}
