"""Write a file all or nothing."""

import errno
import os
import shutil
import uuid
from contextlib import ExitStack, suppress
from pathlib import Path


def write_whole(path: str | os.PathLike[str], data: bytes) -> None:
    """Write a draft beside the file and then rename it, so that a failure leaves the old one."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".trickrules-{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                _require_writable(target)
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:  # The draft's name would mean nothing to the caller.
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()
    with suppress(OSError), ExitStack() as stack:  # Some systems cannot sync a folder, nor need to.
        stack.callback(os.close, folder := os.open(target.parent, os.O_RDONLY))
        os.fsync(folder)


def _require_writable(target: Path) -> None:
    """Renaming would replace even what may not be written to."""
    if not target.is_file():
        raise OSError(errno.EISDIR if target.is_dir() else errno.EINVAL, "Not an ordinary file")
    if not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
        raise PermissionError(errno.EACCES, "The file is read-only")
