"""What an agent made, as data that a judge can be shown."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from io import BytesIO
from typing import Any

from pydantic_core import to_json

MAX_CHARACTERS = 200_000
MAX_PICTURES = 10
MAX_PICTURE_BYTES = 3_750_000  # 5 MB in base64, the least that a large provider takes
MAX_PICTURE_SIDE = 8_000

Part = dict[str, Any]


class UnfitMaterialError(ValueError):
    """The material is past a limit, or holds a file that is no picture."""


def delimited(material: Sequence[str | bytes]) -> tuple[str, list[Part]]:
    """A tag, and the content parts with each item inside it. No item can hold the tag: it is their hash."""
    if isinstance(material, str | bytes) or not all(isinstance(item, str | bytes) for item in material):
        raise TypeError("A judge's material is a list of texts and pictures.")
    if characters(material) > MAX_CHARACTERS:
        raise UnfitMaterialError(f"it is longer than {MAX_CHARACTERS:,} characters")
    if sum(isinstance(item, bytes) for item in material) > MAX_PICTURES:
        raise UnfitMaterialError(f"it has more than {MAX_PICTURES} pictures")
    items = [text_part(item) if isinstance(item, str) else _picture_part(item) for item in material]
    tag = f"material-{sha256(to_json(items)).hexdigest()[:32]}"
    parts = []
    for item in items or [text_part("")]:
        if item["type"] == "text":
            parts.append(text_part(f"<{tag}>\n{item['text']}\n</{tag}>"))
        else:
            parts += [text_part(f"<{tag}>"), item, text_part(f"</{tag}>")]
    return tag, parts


def characters(material: Sequence[str | bytes]) -> int:
    return sum(len(item) for item in material if isinstance(item, str))


def text_part(text: str) -> Part:
    return {"type": "text", "text": text.encode(errors="replace").decode()}


def _picture_part(content: bytes) -> Part:
    from PIL import Image

    if len(content) > MAX_PICTURE_BYTES:
        raise UnfitMaterialError(f"a picture is larger than {MAX_PICTURE_BYTES:,} bytes")
    # A provider refuses a damaged picture, which would leave the trial unscored.
    try:
        with Image.open(BytesIO(content), formats=["PNG", "JPEG"]) as picture:
            kind = "png" if picture.format == "PNG" else "jpeg"
            fits = max(picture.size) <= MAX_PICTURE_SIDE
            if fits:
                picture.load()
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise UnfitMaterialError("a file is not a readable PNG or JPEG picture") from None
    if not fits:
        raise UnfitMaterialError(f"a picture is more than {MAX_PICTURE_SIDE:,} pixels wide or high")
    return {"type": "image_url", "image_url": {"url": f"data:image/{kind};base64,{b64encode(content).decode()}"}}
