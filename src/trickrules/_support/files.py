"""Write a file all or nothing."""

import errno
import os
import secrets
import stat
import time
import zlib
from contextlib import ExitStack, suppress
from itertools import islice
from pathlib import Path

_DRAFT = ".trickrules-"
_TRIES = 100
_ABANDONED_AFTER = 3600  # Seconds.
_MOST_LOOKED_AT = 1000  # So that saving into a huge folder stays quick.


def write_whole(path: str | os.PathLike[str], data: bytes) -> None:
    """Write a draft beside the file and then rename it, so that a failure leaves the old one."""
    target = Path(os.path.realpath(path))
    prefix = f"{_DRAFT}{zlib.crc32(os.fsencode(target.name)):08x}-"
    try:
        drafts = (target.with_name(f"{prefix}{secrets.token_hex(8)}.tmp") for _ in range(_TRIES))
        if not any(_replace(target, draft, data) for draft in drafts):
            raise FileNotFoundError(errno.ENOENT, "Something keeps removing its draft")
    except OSError as error:
        error.filename = os.fspath(path)  # The draft's name would mean nothing to the caller.
        del error.filename2
        raise
    # The file is whole by now. Some systems cannot list or sync a folder, and need not.
    with suppress(OSError):
        _remove_drafts(target.parent, prefix)
    with suppress(OSError), ExitStack() as stack:
        stack.callback(os.close, folder := os.open(target.parent, os.O_RDONLY))
        os.fsync(folder)


def _replace(target: Path, draft: Path, data: bytes) -> bool:
    """False if another save of the same file has meanwhile taken the draft for an abandoned one."""
    mode = _mode_of(target)
    file = draft.open("xb")
    try:
        with file:
            if mode is not None:
                draft.chmod(mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except FileNotFoundError:
        if draft.exists():  # So it is the target that cannot be found, as with a long path.
            raise
        return False
    finally:
        with suppress(OSError):
            draft.unlink()
    return True


def _mode_of(target: Path) -> int | None:
    """Renaming would replace even what may not be written to, so that is refused here."""
    try:
        mode = target.stat().st_mode
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(mode):
        raise OSError(errno.EISDIR if stat.S_ISDIR(mode) else errno.EINVAL, "Not an ordinary file")
    if not (mode & 0o222 and os.access(target, os.W_OK)):
        raise PermissionError(errno.EACCES, "The file is read-only")
    return mode


def _remove_drafts(folder: Path, prefix: str) -> None:
    """Those that a killed process left: this file's at once, and others' once they are old."""
    with os.scandir(folder) as entries:
        for entry in islice(entries, _MOST_LOOKED_AT):
            if entry.name.startswith(_DRAFT) and entry.name.endswith(".tmp"):
                is_old = entry.stat().st_mtime < time.time() - _ABANDONED_AFTER
                if is_old or entry.name.startswith(prefix):
                    Path(entry).unlink()
