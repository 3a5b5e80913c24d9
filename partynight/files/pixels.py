"""Opening a picture whose pixels fit in memory, and shrinking it to opaque sRGB."""

from functools import cache
from io import BytesIO

from PIL import Image, ImageCms

from partynight.common.limits import AVIF_PIXELS, PICTURE_PIXELS, WEBP_PIXELS
from partynight.common.marking import N_
from partynight.files.messages import Message, Unreadable

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF")
# What decoding takes at its peak, as measured. The others take 4.
_BYTES_PER_PIXEL = {"WEBP": 16, "AVIF": 9, "HEIF": 5}
_MOST_PIXELS = {"WEBP": WEBP_PIXELS, "AVIF": AVIF_PIXELS}
_STRIP_PIXELS = 2_000_000

_TOO_MANY_PIXELS = N_("This picture has more than %(limit)s megapixels. Use a smaller copy.")
_TOO_MANY_FOR_FORMAT = N_(
    "This picture has more than %(limit)s megapixels, which is too many for its format. "
    "Use a smaller copy, or save it as JPEG."
)


class HeifPixels:
    """A decoded HEIF, read a strip at a time. As a Pillow image it would be in memory twice."""

    def __init__(self, data: bytes) -> None:
        from pillow_heif import open_heif

        self._heif = open_heif(data, remove_stride=False)
        self._rows = memoryview(self._heif.data)
        self.size: tuple[int, int] = self._heif.size
        self.info = self._heif.info

    def crop(self, box: tuple[int, int, int, int]) -> Image.Image:
        left, top, right, bottom = box
        mode, stride = self._heif.mode, self._heif.stride
        rows = self._rows[top * stride : bottom * stride]
        strip = Image.frombytes(mode, (self.size[0], bottom - top), rows, "raw", mode, stride)
        return strip.crop((left, 0, right, bottom - top))


Pixels = Image.Image | HeifPixels


def open_picture(data: bytes) -> Image.Image:
    """Open a picture by its header alone, refusing one with too many pixels."""
    if data.startswith(b"RIFF"):
        # Merely opening a WebP sets aside room for two copies of it.
        _check_size("WEBP", _webp_pixels(data))
    _learn_heif()
    try:
        image = Image.open(BytesIO(data), formats=_FORMATS)
    except Image.DecompressionBombError as error:
        raise Unreadable(Message(_TOO_MANY_PIXELS, {"limit": PICTURE_PIXELS // 10**6})) from error
    _check_size(image.format or "", image.width * image.height)
    return image


def memory_to_decode(image: Image.Image) -> int:
    return image.width * image.height * _BYTES_PER_PIXEL.get(image.format or "", 4)


def _check_size(format: str, pixels: int) -> None:
    most = _MOST_PIXELS.get(format, PICTURE_PIXELS)
    if pixels > most:
        words = _TOO_MANY_FOR_FORMAT if format in _MOST_PIXELS else _TOO_MANY_PIXELS
        raise Unreadable(Message(words, {"limit": most // 10**6}))


def _webp_pixels(data: bytes) -> int:
    """Count a WebP's pixels from the size in its first chunk, which has three forms."""

    def bits(at: int, skip: int, count: int) -> int:
        return int.from_bytes(data[at : at + 6], "little") >> skip & (1 << count) - 1

    match data[12:16]:
        case b"VP8 ":
            return bits(26, 0, 14) * bits(26, 16, 14)
        case b"VP8L":
            return (bits(21, 0, 14) + 1) * (bits(21, 14, 14) + 1)
        case b"VP8X":
            return (bits(24, 0, 24) + 1) * (bits(24, 24, 24) + 1)
    return 0


@cache
def _learn_heif() -> None:
    """Register HEIF with Pillow. It waits for the first picture, since the library takes 5 MB."""
    from pillow_heif.as_plugin import register_heif_opener

    register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


def shrink(image: Pixels, region: tuple[int, int, int, int], side: int) -> Image.Image:
    """A region of the image in sRGB, at most `side` pixels each way."""
    left, top, right, bottom = region
    width, height = right - left, bottom - top
    scale = max(1, width / side, height / side)
    size = max(1, round(width / scale)), max(1, round(height / scale))
    # Averaging blocks is fast but coarse, so it leaves the last step to a proper filter.
    factor = max(1, int(scale / 1.5))
    small = _reduce(image, region, factor).resize(
        size, Image.Resampling.HAMMING, box=(0, 0, width / factor, height / factor)
    )
    return _to_srgb(small, image.info.get("icc_profile"))


def _reduce(image: Pixels, region: tuple[int, int, int, int], factor: int) -> Image.Image:
    """Reduce a region in strips, since a copy of the largest picture wouldn't fit in memory."""
    left, top, right, bottom = region
    step = factor * max(1, _STRIP_PIXELS // ((right - left) * factor))
    strips = [
        _flatten(image.crop((left, y, right, min(y + step, bottom)))).reduce(factor)
        for y in range(top, bottom, step)
    ]
    whole = Image.new(strips[0].mode, (strips[0].width, sum(strip.height for strip in strips)))
    for index, strip in enumerate(strips):
        whole.paste(strip, (0, index * step // factor))
    return whole


def _flatten(image: Image.Image) -> Image.Image:
    """Convert to eight bits a channel, on white, in the space that the ICC profile describes."""
    flat = _eight_bits(image)
    if image.has_transparency_data:
        paper = Image.new(flat.mode, flat.size, "white")
        paper.paste(flat, mask=image.convert("RGBA").getchannel("A"))
        return paper
    return flat


def _eight_bits(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # A plain conversion clips at 255, which turns 16-bit grey almost white.
        return image.point(lambda value: value / 257).convert("L")
    if image.mode == "P":
        return image.convert("RGBA").convert("RGB")
    if image.mode in ("L", "RGB", "CMYK"):
        return image
    return image.convert("L" if image.mode in ("1", "LA") else "RGB")


def _to_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    if not profile:
        return image.convert("RGB")
    try:
        srgb = ImageCms.createProfile("sRGB")
        transform = ImageCms.buildTransform(BytesIO(profile), srgb, image.mode, "RGB")
        return transform.apply(image)
    except ImageCms.PyCMSError:
        # Browsers ignore a broken profile too.
        return image.convert("RGB")
