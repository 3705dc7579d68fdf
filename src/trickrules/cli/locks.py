"""One process at a time checks and writes a file.

The lock is the system's own, so it ends with its process, however that dies. It is held on an
empty file beside the real one, since a save replaces the real one.
"""

from __future__ import annotations

import errno
import os
import sys
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from trickrules.cli.lines import Line

TRIES, PAUSE = 1000, 0.01  # Ten seconds, where a save takes a moment.
_NO_LOCKS_HERE = (errno.ENOLCK, errno.ENOTSUP, errno.ENOSYS)

if sys.platform == "win32":
    import msvcrt

    # This is also what opening a file raises, while another process is removing it.
    _Taken = PermissionError

    def _lock(file: BinaryIO) -> None:
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)

    def _release(file: BinaryIO, path: Path) -> None:
        with file, suppress(OSError):
            msvcrt.locking(file.fileno(), msvcrt.LK_UNLCK, 1)
        with suppress(OSError):  # Windows keeps a file that the next process already has open.
            path.unlink()

else:
    import fcntl

    _Taken = BlockingIOError

    def _lock(file: BinaryIO) -> None:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _release(file: BinaryIO, path: Path) -> None:
        with file, suppress(OSError):
            path.unlink()


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait until no other process has locked a file, which need not exist, and keep them out."""
    target = Path(os.path.realpath(path))
    name = os.fsencode(target.name.casefold())  # On some disks, case makes no difference.
    beside = target.parent / f".trickrules-{zlib.crc32(name):08x}.lock"
    try:
        file = _wait_for(beside)
    except OSError as error:
        error.filename = os.fspath(path)  # The lock's name would mean nothing to the user.
        raise
    if file is None:
        raise TimeoutError(Line("locked", path=str(path)))
    try:
        yield
    finally:
        _release(file, beside)


def _wait_for(path: Path) -> BinaryIO | None:
    for _ in range(TRIES):
        with suppress(_Taken):
            if file := _take(path):
                return file
        time.sleep(PAUSE)
    return None


def _take(path: Path) -> BinaryIO | None:
    """The locked file, unless its last holder removed it after we had opened it."""
    file, is_ours = path.open("ab"), False
    try:
        _lock(file)
        is_ours = os.path.samestat(os.fstat(file.fileno()), path.stat())
    except FileNotFoundError:
        pass
    except OSError as error:
        if error.errno not in _NO_LOCKS_HERE:
            raise
        is_ours = True  # Some network disks cannot lock, which is no reason to save nothing.
    finally:
        if not is_ours:
            file.close()
    return file if is_ours else None
