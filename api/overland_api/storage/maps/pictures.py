"""The GMs' own pictures, in a folder beside the database.

A file is named after its content and never changes, so undoing an edit, or going back to a backup of the
database, finds the picture that it had.
"""

import hashlib
import io
import re
import secrets
from pathlib import Path, PurePath

from overland.errors import OverlandError
from overland.maps.picture import PictureFile

_STORED = re.compile(r"[a-z0-9-]{1,41}-([0-9a-f]{16})\.(jpg|png|webp)")
_MOST_BYTES_AS_GIVEN = 32 * 2**20


class Pictures:
    def __init__(self, home: Path) -> None:
        self._folder = home / "pictures"

    def file(self, name: str) -> PictureFile:
        """It may be missing. No name leads out of the folder."""
        return PictureFile(name, self._folder / (name if _STORED.fullmatch(name) else "missing"))

    def add(self, content: bytes, name: str) -> str:
        """Keep a picture, and give its name here. A very large file is kept as a JPG of the same size."""
        given = PictureFile(name, content)
        image, suffix = given.opened(), given.suffix()
        if len(content) > _MOST_BYTES_AS_GIVEN and suffix != "jpg":
            image.save(smaller := io.BytesIO(), "JPEG", quality=92)
            content, suffix = smaller.getvalue(), "jpg"
        stem = re.sub(r"-[0-9a-f]{16}$", "", PurePath(name).stem.lower())
        words = "-".join(re.findall(r"[a-z0-9]+", stem))[:40] or "picture"
        self.restore(stored := f"{words}-{_digest(content)}.{suffix}", content)
        return stored

    def restore(self, name: str, content: bytes) -> None:
        """Keep a picture under the name that `add` once gave it."""
        require_whole(name, content)
        path = self._folder / name
        if not path.is_file() or path.read_bytes() != content:
            self._folder.mkdir(mode=0o700, exist_ok=True)
            partial = self._folder / f"partial-{secrets.token_hex(8)}"
            try:
                partial.write_bytes(content)
                partial.replace(path)
            finally:
                partial.unlink(missing_ok=True)


def require_whole(name: str, content: bytes) -> None:
    if not (named := _STORED.fullmatch(name)) or named[1] != _digest(content):
        raise OverlandError("invalid_file", f"The picture {name[:200]} is damaged.")


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
