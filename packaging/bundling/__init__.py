"""The steps that rps-desktop.spec adds to those of PyInstaller."""
