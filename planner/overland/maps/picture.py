"""The GM's own picture of a map: its file, and its pixels."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from overland.errors import OverlandError
from overland.limits import LIMITS, require_within

if TYPE_CHECKING:
    from PIL.Image import Image

SUFFIXES = {"JPEG": "jpg", "MPO": "jpg", "PNG": "png", "WEBP": "webp"}
"""By Pillow's name for the format. Some cameras' JPGs are MPO."""
_PAPER = (251, 248, 240)
_ORIENTATION, _TURNED = 0x0112, (5, 6, 7, 8)


@dataclass(frozen=True)
class PictureFile:
    name: str
    source: bytes | Path
    """A file is not read until it is wanted, so that planning never waits for it."""

    def content(self) -> bytes:
        with self._header():
            return self.source if isinstance(self.source, bytes) else self.source.read_bytes()

    def suffix(self) -> str:
        """By its content, whatever its name says."""
        with self._header() as image:
            return SUFFIXES[str(image.format)]

    def size(self) -> tuple[int, int]:
        """The width and height of what `opened` gives."""
        with self._header() as image:
            return image.size[::-1] if _is_turned(image) else image.size

    def problem(self) -> str | None:
        """Why it cannot be shown, as far as the start of the file tells."""
        try:
            self.size()
        except OverlandError as error:
            return error.detail
        return None

    def decoded(self, side: int | None = None) -> "Image":
        """Upright, with any transparency. Given a `side`, a JPG may be decoded smaller, down to that."""
        from PIL import ImageOps

        with self._header() as image:
            if side:
                width, height = (max(1, length * side // max(image.size)) for length in image.size)
                image.draft("RGB", (width, height))
            image.load()
            if "exif" in image.info:
                ImageOps.exif_transpose(image, in_place=True)
            # Sixteen bits of grey are brought down to eight.
            return image.point(lambda level: level / 257) if image.mode.startswith("I") else image

    def opened(self) -> "Image":
        """Upright and in RGB, with paper behind whatever is transparent, and none of the file's notes."""
        from PIL import Image

        image = self.decoded()
        if image.has_transparency_data:
            layer, image = image.convert("RGBA"), Image.new("RGB", image.size, _PAPER)
            image.paste(layer, mask=layer)
        upright = image.convert("RGB")
        upright.info = {}
        return upright

    @contextmanager
    def _header(self) -> Iterator["Image"]:
        from PIL import Image

        source, advice = self.source, "Scale the picture down."
        try:
            length = len(source) if isinstance(source, bytes) else source.stat().st_size
            require_within(length, LIMITS.own_picture_bytes, f"bytes in {self.name}", "Save it as a JPG.")
            file = io.BytesIO(source) if isinstance(source, bytes) else source
            with Image.open(file, formats=("JPEG", "PNG", "WEBP")) as image:
                require_within(image.width * image.height, LIMITS.own_picture_pixels, "pixels", advice)
                yield image
        except Image.DecompressionBombError:
            limit = f"the limit of {LIMITS.own_picture_pixels:,}"
            raise OverlandError("too_large", f"{self.name} has more pixels than {limit}. {advice}") from None
        except FileNotFoundError:
            problem = f"The picture {self.name} is missing. Put it beside the map's file, or upload it again."
            raise OverlandError("not_found", problem) from None
        except (OSError, SyntaxError, ValueError):
            problem = f"{self.name} cannot be read as a whole JPG, PNG or WebP picture. Save it again."
            raise OverlandError("invalid_file", problem) from None


def _is_turned(image: "Image") -> bool:
    # Asked for its EXIF data, a PNG without any would be decoded whole.
    return "exif" in image.info and image.getexif().get(_ORIENTATION) in _TURNED
