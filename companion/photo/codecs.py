"""Between files and arrays of pixels. A browser has no Pillow, and does this for itself."""

import io
import sys
import warnings
from contextlib import suppress

import numpy as np

from companion.photo.findings import (
    MAX_BYTES,
    MAX_JPEG_PIXELS,
    MAX_PIXELS,
    MAX_WEBP_PIXELS,
    SIDE,
    Flaw,
    Unreadable,
)
from companion.photo.pixels import Array

# AVIF comes last, since a native app's Pillow may be too old to know it.
_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF", "AVIF")
_MOST_PIXELS: dict[str | None, int] = {
    **dict.fromkeys(("JPEG", "MPO"), MAX_JPEG_PIXELS),
    **dict.fromkeys(("WEBP", "AVIF"), MAX_WEBP_PIXELS),
}

if sys.platform == "emscripten":

    def decode(content: bytes, side: int = SIDE) -> Array:
        """Take what `picker.js` hands over: the height, the width, and rows of RGBA bytes."""
        height, width = np.frombuffer(content, np.uint32, 2)
        return np.frombuffer(content, np.uint8, offset=8).reshape(height, width, 4)[..., :3].copy()

else:
    from PIL import Image, ImageCms, ImageOps

    Image.MAX_IMAGE_PIXELS = MAX_JPEG_PIXELS
    warnings.simplefilter("ignore", Image.DecompressionBombWarning)  # such a file is refused below

    def decode(content: bytes, side: int = SIDE) -> Array:
        """Return the picture upright, shrunk and in sRGB, or raise `Unreadable`."""
        if len(content) > MAX_BYTES:
            raise Unreadable(Flaw.TOO_MANY_BYTES)
        try:
            image: Image.Image = Image.open(io.BytesIO(content), formats=_FORMATS)
            # A progressive JPEG is held whole while it is decoded, at whatever size.
            kind = None if image.info.get("progressive") else image.format
            if image.width * image.height <= _MOST_PIXELS.get(kind, MAX_PIXELS):
                image.draft("RGB", (side, side))
                image = image.convert("RGB") if image.mode in ("1", "P") else image
                image.thumbnail((side, side))
                return np.asarray(_in_srgb(ImageOps.exif_transpose(image)))
        except Image.DecompressionBombError:
            pass
        except (OSError, ValueError, SyntaxError, KeyError):
            raise Unreadable(Flaw.NOT_A_PICTURE) from None
        raise Unreadable(Flaw.TOO_MANY_PIXELS)

    def _in_srgb(image: Image.Image) -> Image.Image:
        """An iPhone's photos are in Display P3, whose numbers alone look dull."""
        converted = None
        if profile := image.info.get("icc_profile"):
            # A native app's Pillow may lack its colour engine.
            with suppress(ImageCms.PyCMSError, ImportError):
                srgb = ImageCms.createProfile("sRGB")
                converted = ImageCms.profileToProfile(
                    image, io.BytesIO(profile), srgb, outputMode="RGB"
                )
        return converted or image.convert("RGB")

    def encode(picture: Array) -> bytes:
        file = io.BytesIO()
        Image.fromarray(picture).save(file, "JPEG", quality=88)
        return file.getvalue()
