"""What the bundle can do without. PyInstaller collects all that any Qt program might use."""

import importlib.util
import re
import subprocess
import sys
from pathlib import PurePath

from PyInstaller.depend.bindepend import get_imports  # type: ignore[import-untyped]

Entry = tuple[str, str, str]
"""PyInstaller's record of a file: its path in the bundle, its source and its kind."""

_PLUGINS = re.compile(
    r"""(iconengines|imageformats)/(lib)?qsvg
    | platforms/(lib)?q(windows|xcb|wayland|offscreen)
    | platforminputcontexts/lib(compose|ibus)   # accents and input methods
    | platformthemes/libqxdgdesktopportal       # dark mode and the desktop's file dialogs
    | wayland-decoration-client/                # GNOME draws no title bars
    | wayland-graphics-integration-client/libqt-plugin-wayland-egl
    | wayland-shell-integration/libxdg-shell
    """,
    re.VERBOSE,
)
# Every Linux desktop has these, and its own drivers and font settings may need them newer.
_LEFT_TO_THE_DESKTOP = re.compile(
    r"lib(X11|X11-xcb|dbus-1|fontconfig|freetype|gcc_s|glib-2\.0|gthread-2\.0|stdc\+\+|z)\.so"
)


def unused_modules() -> list[str]:
    """Modules that something imports, but that the game never runs."""
    unused = [
        "PySide6.QtDBus",
        "PySide6.QtNetwork",
        "ssl",
        "_ssl",
        "bz2",
        "lzma",
        "multiprocessing",
        "readline",
    ]
    # Most builds of Python have a SHA-256 of their own, and then the seal needs no OpenSSL.
    if importlib.util.find_spec("_sha2") or importlib.util.find_spec("_sha256"):
        unused.append("_hashlib")
    return unused


def needed_binaries(binaries: list[Entry]) -> list[Entry]:
    """Python, its extension modules, the wanted plug-ins, and the libraries that they link to."""
    waiting = [entry for entry in binaries if _is_loaded_by_name(entry)]
    needed = set(waiting)
    while waiting:
        linked = _linked_names(waiting.pop()[1])
        names = {_file_name(name) for name in linked if not _LEFT_TO_THE_DESKTOP.match(name)}
        # Every copy: on Windows, Python and Qt each look for the C runtime in their own folder.
        found = {entry for entry in binaries if _file_name(entry[0]) in names} - needed
        needed |= found
        waiting += found
    return sorted(needed)


def needed_data(datas: list[Entry], binaries: list[Entry]) -> list[Entry]:
    """All but Qt's translations and the links to libraries that have gone."""
    kept = {path for path, _, _ in binaries}
    return [
        (path, source, kind)
        for path, source, kind in datas
        if not path.endswith(".qm") and (kind != "SYMLINK" or source in kept)
    ]


def _is_loaded_by_name(entry: Entry) -> bool:
    path, _, kind = entry
    _, is_plugin, plugin = PurePath(path).as_posix().partition("/plugins/")
    if is_plugin:
        return bool(_PLUGINS.match(plugin))
    return kind == "EXTENSION" or path.startswith(("libpython", "python"))


def _file_name(path: str) -> str:
    return PurePath(path).name.lower()


def _linked_names(binary: str) -> list[str]:
    if sys.platform == "win32":
        return [name for name, _ in get_imports(binary)]
    # PyInstaller asks ldd, which would also name what the desktop's own libraries link to.
    headers = subprocess.check_output(["objdump", "-p", binary], text=True)
    return re.findall(r"NEEDED\s+(\S+)", headers)
