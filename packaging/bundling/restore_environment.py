"""Runs in the Linux bundle before the game, and takes back PyInstaller's search paths.

The game no longer needs them, and a file manager that it starts would load the bundle's Qt.
"""

import os

for name in ("LD_LIBRARY_PATH", "QML2_IMPORT_PATH", "QT_PLUGIN_PATH"):
    os.environ.pop(name, None)
if "LD_LIBRARY_PATH_ORIG" in os.environ:
    os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG")
