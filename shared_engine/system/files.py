"""Reading files as people really save them, and writing files that are whole or absent."""

import codecs
import os
import tempfile
from pathlib import Path
from typing import Final

from shared_engine.errors import OjamaError

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_BYTE_ORDER_MARKS: Final = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)
_UNMARKED_ENCODINGS: Final = ("utf-8-sig", "cp932", "cp1252")
_END_OF_FILE_MARK: Final = "\x1a"


def reason(error: OSError) -> str:
    """An operating system's complaint, without its number and path."""
    return (error.strerror or str(error)).lower()


def exists(path: Path) -> bool:
    """Unlike `Path.exists`, never raises; reading or writing the path will say what is wrong."""
    return os.path.exists(path)  # noqa: PTH110


def expanded(typed: str) -> Path:
    """A typed path, made absolute. A shell leaves `~` alone after `--option=`."""
    return Path(os.path.expanduser(typed)).absolute()  # noqa: PTH111 (never raises)


def read_bytes(path: Path, most: int = -1) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(most)
    except OSError as error:
        # Windows would say of a folder that permission is denied.
        cause = "is a directory" if os.path.isdir(path) else reason(error)  # noqa: PTH112
        raise OjamaError(f"cannot read {path}: {cause}") from None


def decode_text(data: bytes, source: str) -> str:
    """Decode whatever an editor or a shell wrote, with plain line ends."""
    marked = [encoding for marks, encoding in _BYTE_ORDER_MARKS if data.startswith(marks)]
    for encoding in marked or _UNMARKED_ENCODINGS:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n").rstrip(_END_OF_FILE_MARK)
    raise OjamaError(f"{source} is not a text file; save it as UTF-8")


def read_text(path: Path) -> str:
    return decode_text(read_bytes(path), str(path))


def check_writable(path: Path) -> None:
    """Find out before long work, not after it, that its result could not be kept."""
    _check_is_file(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise OjamaError(f"cannot write {path}: {reason(error)}") from None


def write(path: Path, data: bytes, *, replace: bool) -> bool:
    """Write a file that only its owner can read, all at once; return whether it was written.

    Without `replace` a file that exists is left alone, even one that another process has just made.
    """
    _check_is_file(path)
    if os.path.islink(path):  # noqa: PTH114 (never raises)
        path = Path(os.path.realpath(path))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        handle, name = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=".part")
        draft = Path(name)
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(data)
                file.flush()
                os.fsync(handle)
            if not replace:
                return _publish_if_absent(draft, path)
            draft.replace(path)
            return True
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise OjamaError(f"cannot write {path}: {reason(error)}") from None


def _check_is_file(path: Path) -> None:
    """Writing replaces what is at the path, which must not befall a device or a pipe."""
    if exists(path) and not path.is_file():
        cause = "it is a folder" if path.is_dir() else "it is not an ordinary file"
        raise OjamaError(f"cannot write {path}: {cause}")


def _publish_if_absent(draft: Path, path: Path) -> bool:
    try:
        path.hardlink_to(draft)
    except FileExistsError:
        return False
    except OSError:  # FAT and some network drives have no hard links
        if path.exists():
            return False
        draft.replace(path)
    return True
