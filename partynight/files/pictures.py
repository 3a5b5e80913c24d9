"""Converting any picture from a phone or a scanner to a small, upright WebP with no metadata."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from io import BytesIO
from math import ceil

import msgspec
from PIL import ExifTags, Image
from PIL.Image import Transpose

from partynight.common.limits import ARCHIVE_BYTES, MB, PICTURE_BYTES
from partynight.common.marking import N_
from partynight.files.kinds import FileKind, kind_of
from partynight.files.messages import Message, Unreadable
from partynight.files.pixels import HeifPixels, Pixels, memory_to_decode, open_picture, shrink
from partynight.files.zips import Zip

SIDE = 1024
THUMBNAIL_SIDE = 320
ENDINGS = (".jpg", ".jpeg", ".mpo", ".png", ".webp", ".gif", ".avif", ".heic", ".heif")

# Pillow warns about broken EXIF data, which is dropped, and about sizes that are checked.
warnings.filterwarnings("ignore", module=r"PIL\.(Image|TiffImagePlugin)")

# Enough for a 16-megapixel JPEG, or a 12-megapixel HEIC.
_SMALL_JOB_BYTES = 70 * MB
# The steps that put each EXIF orientation upright.
_MIRROR, _CLOCKWISE = Transpose.FLIP_LEFT_RIGHT, Transpose.ROTATE_270
_UPRIGHT = {
    2: [_MIRROR],
    3: [_CLOCKWISE] * 2,
    4: [_CLOCKWISE] * 2 + [_MIRROR],
    5: [_CLOCKWISE, _MIRROR],
    6: [_CLOCKWISE],
    7: [_MIRROR, _CLOCKWISE],
    8: [_CLOCKWISE] * 3,
}

_NOT_A_PICTURE = N_(
    "This is not a picture that partynight can read. Use JPEG, PNG, WebP, GIF, AVIF or HEIC."
)
_SVG = N_("SVG drawings cannot be used. Save it as JPEG, PNG, WebP, GIF, AVIF or HEIC.")
_PDF = N_("This is a PDF, not a picture. Save the page as JPEG, PNG, WebP, GIF, AVIF or HEIC.")
_DAMAGED = N_("This picture is damaged or incomplete. Copy it again from the original.")
_NO_MEMORY = N_("There is not enough memory for a picture this large. Use a smaller copy.")
_BAD_CROP = N_("The part to cut out is empty or outside the picture. Choose it again.")
_ZIP_TOO_LARGE = Message(
    N_("These pictures come to more than %(limit)s MB. Split the zip into smaller ones."),
    {"limit": ARCHIVE_BYTES // MB},
)
_TOO_LARGE = Message(
    N_("This picture is larger than %(limit)s MB. Use a smaller copy."),
    {"limit": PICTURE_BYTES // MB},
)


class Converted(msgspec.Struct, frozen=True):
    webp: bytes
    thumbnail: bytes
    width: int
    height: int


class CropBox(msgspec.Struct, frozen=True):
    """A part of a picture. Edges are fractions from 0 to 1, once it is upright and turned."""

    left: float
    top: float
    right: float
    bottom: float


WHOLE = CropBox(0, 0, 1, 1)


def convert(data: bytes, *, turn: int = 0, crop: CropBox | None = None) -> Converted:
    """Convert one picture. `turn` counts quarter turns clockwise, and comes before `crop`."""
    return cut(data, [crop or WHOLE], turn=turn)[0]


def cut(data: bytes, boxes: Sequence[CropBox], *, turn: int = 0) -> list[Converted]:
    """Convert several parts of one picture, decoding it only once."""
    if not all(0 <= box.left < box.right <= 1 and 0 <= box.top < box.bottom <= 1 for box in boxes):
        raise Unreadable(Message(_BAD_CROP))
    with _refusing_damage(), _open(data) as image:
        pixels = _decode(data, image, boxes, turn)
        if list(boxes) == [WHOLE] and turn % 4 == 0 and _is_clean_webp(data, image):
            return [Converted(data, _thumbnail(image.convert("RGB")), *image.size)]
        steps = _steps(image, turn)
        return [_cut_one(pixels, box, steps) for box in boxes]


def convert_files(package: Zip, names: Iterable[str]) -> dict[str, Converted | Message]:
    """Convert files of a zip. Each name gets its picture, or the reason why it has none."""
    pictures = {}
    room = ARCHIVE_BYTES
    for name in names:
        pictures[name] = picture = _convert_file(package, name)
        # A small file can convert to a much larger one.
        room -= len(picture.webp) if isinstance(picture, Converted) else 0
        if room < 0:
            raise Unreadable(_ZIP_TOO_LARGE)
    return pictures


def _convert_file(package: Zip, name: str) -> Converted | Message:
    if package.sizes[name] > PICTURE_BYTES:
        return _TOO_LARGE
    try:
        return convert(package.read(name))
    except Unreadable as refusal:
        return refusal.message


def as_thumbnail(picture: Converted) -> Converted:
    """The same picture, with its thumbnail in place of the full size."""
    with Image.open(BytesIO(picture.thumbnail)) as small:
        return Converted(picture.thumbnail, picture.thumbnail, *small.size)


def is_small_picture(data: bytes) -> bool:
    """Whether it takes little memory to convert, or to refuse by its header alone."""
    if kind_of(data) is not FileKind.PICTURE:
        return False
    try:
        with _refusing_damage(), open_picture(data) as image:
            return len(data) + memory_to_decode(image) <= _SMALL_JOB_BYTES
    except Unreadable:
        return True


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except MemoryError as error:
        raise Unreadable(Message(_NO_MEMORY)) from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        # libheif reports a lack of memory only in words.
        raise Unreadable(Message(_NO_MEMORY if "Memory" in str(error) else _DAMAGED)) from error


def _open(data: bytes) -> Image.Image:
    if len(data) > PICTURE_BYTES:
        raise Unreadable(_TOO_LARGE)
    kind = kind_of(data)
    if kind is not FileKind.PICTURE:
        raise Unreadable(
            Message({FileKind.SVG: _SVG, FileKind.PDF: _PDF}.get(kind, _NOT_A_PICTURE))
        )
    return open_picture(data)


def _decode(data: bytes, image: Image.Image, boxes: Sequence[CropBox], turn: int) -> Pixels:
    if image.format == "HEIF":
        return HeifPixels(data)
    if image.format in ("JPEG", "MPO"):
        # It can be decoded at a fraction of its size: ask for what the smallest box needs.
        steps = _steps(image, turn)
        regions = [_region(image, box, steps) for box in boxes]
        smallest = min((max(r - x, b - y) for x, y, r, b in regions), default=SIDE)
        image.draft(
            None, (ceil(image.width * SIDE / smallest), ceil(image.height * SIDE / smallest))
        )
    image.load()
    return image


def _steps(image: Image.Image, turn: int) -> list[Transpose]:
    upright: list[Transpose] = []
    # Broken EXIF data is no reason to lose the picture.
    with suppress(SyntaxError, ValueError, TypeError):
        upright = _UPRIGHT.get(image.getexif().get(ExifTags.Base.Orientation, 1), [])
    return upright + [_CLOCKWISE] * (turn % 4)


def _region(image: Pixels, box: CropBox, steps: list[Transpose]) -> tuple[int, int, int, int]:
    """Where a box lies in the stored pixels. Turning the box is cheaper than turning them."""
    for step in reversed(steps):
        if step is _MIRROR:
            box = CropBox(1 - box.right, box.top, 1 - box.left, box.bottom)
        else:
            box = CropBox(box.top, 1 - box.right, box.bottom, 1 - box.left)
    width, height = image.size
    left, top = min(round(box.left * width), width - 1), min(round(box.top * height), height - 1)
    right, bottom = round(box.right * width), round(box.bottom * height)
    return left, top, max(right, left + 1), max(bottom, top + 1)


def _cut_one(image: Pixels, box: CropBox, steps: list[Transpose]) -> Converted:
    card = shrink(image, _region(image, box, steps), SIDE)
    for step in steps:
        card = card.transpose(step)
    return Converted(_webp(card), _thumbnail(card), *card.size)


def _is_clean_webp(data: bytes, image: Image.Image) -> bool:
    """Whether it can be stored as it is: small, opaque, and with no chunk for metadata."""
    chunk = int.from_bytes(data[16:20], "little")
    return (
        image.format == "WEBP"
        and image.mode == "RGB"
        and max(image.size) <= SIDE
        and data[12:16] in (b"VP8 ", b"VP8L")
        and len(data) == 20 + chunk + chunk % 2 <= 4 * SIDE * SIDE
    )


def _thumbnail(image: Image.Image) -> bytes:
    small = image.copy()
    small.thumbnail((THUMBNAIL_SIDE, THUMBNAIL_SIDE), Image.Resampling.HAMMING, reducing_gap=1)
    return _webp(small)


def _webp(image: Image.Image) -> bytes:
    output = BytesIO()
    # Method 1 takes a third of the default's time, for a file a tenth larger.
    image.save(output, "WEBP", quality=80, method=1, icc_profile=b"", exif=b"", xmp=b"")
    return output.getvalue()
