"""Turns PyInstaller's folder into what a player is given."""

import platform
import shutil
import sys
from pathlib import Path

from bundling.identity import ICON
from rps_desktop import __version__

_LINUX_FILES = Path(__file__).parent.parent / "linux"


def add_loose_files(bundle: Path, licences: Path) -> None:
    """Put what a player should find beside the executable, where PyInstaller puts nothing."""
    shutil.copytree(licences, bundle / "licences")
    if sys.platform == "linux":
        shutil.copytree(_LINUX_FILES, bundle, dirs_exist_ok=True)
        shutil.copyfile(ICON, bundle / "share" / "rps-desktop.svg")


def archive(bundle: Path) -> str:
    """Pack `bundle` beside itself, and return the archive's path."""
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
    name = bundle.with_name(f"{bundle.stem}-{__version__}-{system}-{platform.machine().lower()}")
    # Python's zip files keep no symbolic links, which the other systems' bundles need.
    kind = "zip" if system == "windows" else "gztar"
    return shutil.make_archive(str(name), kind, bundle.parent, bundle.name)
