"""The licence notices of everything that the bundle carries."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from bundling.slimming import Entry

# Qt's wheels hold no licence texts, so those are kept here.
_KEPT_TEXTS = Path(__file__).parent.parent / "licences"
_DISTRIBUTIONS = ("filelock", "pyinstaller")


def gather(folder: Path, binaries: list[Entry]) -> Path:
    """Fill `folder` with the notices, and return it."""
    shutil.copytree(_KEPT_TEXTS, folder, dirs_exist_ok=True)
    texts = {name: _distribution_licence(name) for name in _DISTRIBUTIONS}
    for name, text in {**texts, "Python": _python_licence(), **_debian_notices(binaries)}.items():
        shutil.copyfile(text, folder / f"{name}.txt")
    versions = [f"Python {platform.python_version()}\n"]
    versions += [f"{name} {metadata.version(name)}\n" for name in ("PySide6-Essentials", *texts)]
    (folder / "versions.txt").write_text("".join(versions), encoding="utf-8")
    return folder


def _distribution_licence(name: str) -> Path:
    files = metadata.files(name) or []
    return next(Path(file.locate()) for file in files if file.stem in ("LICENSE", "COPYING"))


def _python_licence() -> Path:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for text in Path(folder).glob("LICENSE*.txt"):
            return text
    raise FileNotFoundError("This Python has no LICENSE.txt to put in the bundle.")


def _debian_notices(binaries: list[Entry]) -> dict[str, Path]:
    """The copyright file of each system package from which a library was taken."""
    libraries = [
        Path(source) for _, source, _ in binaries if source.startswith(("/lib", "/usr/lib"))
    ]
    if not libraries or not shutil.which("dpkg-query"):
        return {}
    # By folder and name, because dpkg may know /usr/lib as /lib.
    patterns = [f"*/{library.parent.name}/{library.name}" for library in libraries]
    found = subprocess.run(["dpkg-query", "--search", *patterns], stdout=subprocess.PIPE, text=True)
    # Lines with spaces before the colon tell of diversions, not of packages.
    packages = re.findall(r"^([^\s:]+):", found.stdout, re.MULTILINE)
    return {package: Path("/usr/share/doc", package, "copyright") for package in packages}
