"""Signs of life, as the times of empty files. They need no database, which a stalled process may have locked."""

from pathlib import Path

from django.conf import settings

STARTED, BEAT = "started", "beat"


def mark(name: str, home: Path | None = None) -> None:
    folder = (home or settings.HOME) / "pulse"
    folder.mkdir(exist_ok=True)
    (folder / name).touch()


def last(name: str) -> float:
    """Seconds since 1970. Zero for never."""
    try:
        return (settings.HOME / "pulse" / name).stat().st_mtime
    except FileNotFoundError:
        return 0
