"""The one reader and writer of photos, for the app, the command line and training."""

import io
import warnings
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pillow_heif
from PIL import Image, ImageOps, UnidentifiedImageError

from sunet.errors import InputError
from sunet.files import replacing

pillow_heif.register_heif_opener()

MAX_PIXELS = 64_000_000
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning, module="PIL")  # our lower limit says it
PHOTO_SUFFIXES = {".png", ".jpg", ".jpeg", ".jfif", ".webp", ".tif", ".tiff", ".bmp", ".gif", ".avif", ".heic", ".heif"}
_SAVE_OPTIONS: dict[str, dict[str, int]] = {
    "JPEG": {"quality": 95, "subsampling": 0},
    "WEBP": {"lossless": True, "exact": True},
}


@dataclass(frozen=True)
class Photo:
    pixels: np.ndarray  # H×W or H×W×3, upright; uint8, or uint16 for deep grey
    alpha: np.ndarray | None = None
    profile: bytes | None = None  # ICC
    notes: tuple[str, ...] = ()  # what reading has lost


def read_photo(path: str | Path, name: str | None = None) -> Photo:
    """Decode a file. Errors call it `name`, or else by its path."""
    name = name or str(path)
    limit = f"the limit is {MAX_PIXELS // 10**6} megapixels"
    try:
        with Image.open(path) as image:
            if image.width * image.height > MAX_PIXELS:
                raise InputError(f"{name}: {image.width}×{image.height} is too large: {limit}")
            return _decode(image)
    except InputError:
        raise
    except Image.DecompressionBombError as error:
        raise InputError(f"{name}: too large: {limit}") from error
    except UnidentifiedImageError as error:
        cause = "not an image, or in a format that can't be read" if Path(path).stat().st_size else "the file is empty"
        raise InputError(f"{name}: {cause}") from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:  # each decoder has its own
        cause = getattr(error, "strerror", None) or f"the image is damaged or cut off ({' '.join(str(error).split())})"
        raise InputError(f"{name}: {cause}") from error


def _decode(image: Image.Image) -> Photo:
    notes = []
    # A phone's JPEG (MPO) carries a depth or gain map as a second frame, which nobody would miss.
    if getattr(image, "is_animated", False) and image.format != "MPO":
        notes.append("only the first frame is used")
    deep_samples = any(";16" in str(tile.args) for tile in getattr(image, "tile", ()))
    ImageOps.exif_transpose(image, in_place=True)
    profile = image.info.get("icc_profile") if image.mode not in ("CMYK", "LAB") else None

    if image.mode.startswith("I"):
        return Photo(np.asarray(image).clip(0, 65535).astype(np.uint16), None, profile, tuple(notes))
    if image.mode == "F":
        return Photo(from_unit(np.asarray(image), np.dtype(np.uint16)), None, profile, tuple(notes))
    if deep_samples or image.info.get("bit_depth", 8) > 8:
        notes.append("its colour has more than 8 bits, and is read as 8")
    mode = "L" if image.mode in ("1", "L", "LA") else "RGB"
    alpha = None
    if image.has_transparency_data:
        image = image.convert(mode + "A")
        alpha = np.array(image.getchannel("A"))
    return Photo(np.array(image.convert(mode)), alpha, profile, tuple(notes))


def write_photo(photo: Photo, path: Path) -> None:
    """Write in the format that the suffix names, losslessly where the format can."""
    format_name = output_format(photo, path)
    with replacing(path) as file:
        _to_pillow(photo).save(file, format_name, icc_profile=photo.profile, **_SAVE_OPTIONS.get(format_name, {}))


def png_bytes(photo: Photo) -> bytes:
    """For a screen that waits: compressed only lightly."""
    file = io.BytesIO()
    _to_pillow(photo).save(file, "PNG", icc_profile=photo.profile, compress_level=1)
    return file.getvalue()


def _to_pillow(photo: Photo) -> Image.Image:
    image = Image.fromarray(photo.pixels)
    if photo.alpha is not None:
        image.putalpha(Image.fromarray(photo.alpha))
    return image


def output_format(photo: Photo, path: Path) -> str:
    """Pillow's name for the format of `path`, if it can hold this photo."""
    format_name = Image.registered_extensions().get(path.suffix.lower())
    if format_name not in ("PNG", "TIFF", "WEBP", "JPEG", "BMP"):
        raise InputError(f"{path}: the name must end in .png, .tif, .webp, .jpg or .bmp")
    if photo.pixels.dtype == np.uint16 and format_name not in ("PNG", "TIFF"):
        raise InputError(f"{path}: {format_name} can't hold 16 bits; use .png or .tif")
    if photo.alpha is not None and format_name in ("JPEG", "BMP"):
        raise InputError(f"{path}: {format_name} can't hold transparency; use .png, .tif or .webp")
    return format_name


def photos_in(folder: Path) -> list[Path]:
    """The photos directly in a folder, by name. Hidden files are other programs' bookkeeping."""
    if not folder.is_dir():
        raise InputError(f"{folder}: not a folder")
    paths = sorted(p for p in folder.iterdir() if p.suffix.lower() in PHOTO_SUFFIXES and not p.name.startswith("."))
    if not paths:
        raise InputError(f"{folder}: no photos in this folder")
    return paths


def to_unit(pixels: np.ndarray) -> np.ndarray:
    """float32 in [0, 1]."""
    return pixels.astype(np.float32) / np.float32(white(pixels.dtype))


def from_unit(values: np.ndarray, dtype: np.dtype) -> np.ndarray:
    """Undo `to_unit`, clipping, and rounding where the type is whole."""
    scaled = values.clip(0, 1) * white(dtype)
    return (scaled if dtype.kind == "f" else scaled.round()).astype(dtype)


def white(dtype: np.dtype) -> int:
    return 1 if dtype.kind == "f" else np.iinfo(dtype).max


def to_8_bits(pixels: np.ndarray) -> np.ndarray:
    return pixels if pixels.dtype == np.uint8 else from_unit(to_unit(pixels), np.dtype(np.uint8))


def to_rgb(pixels: np.ndarray) -> np.ndarray:
    return pixels if pixels.ndim == 3 else np.repeat(pixels[:, :, None], 3, axis=2)


def to_grey(pixels: np.ndarray) -> np.ndarray:
    """ITU-R 601 luma, of 8-bit pixels."""
    return np.array(Image.fromarray(pixels).convert("L"))
