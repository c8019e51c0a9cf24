import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path


def secret_key_in(folder: Path) -> str:
    """The folder's key, made on first use."""
    path = folder / "secret-key"
    if not path.exists():
        # Linking a finished file lets processes that start together agree on one whole key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    return path.read_text().strip()
