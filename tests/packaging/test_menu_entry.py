"""The files that put the game in a Linux desktop's menu."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from rps_desktop import paths

LINUX = Path(__file__).parents[2] / "packaging" / "linux"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has these files")


def run(program, *arguments):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    return subprocess.run([program, *arguments], capture_output=True, text=True, timeout=60)


@pytest.fixture
def bundle(tmp_path):
    """A stand-in for the bundle, just added to the menu from a folder with an awkward name."""
    folder = shutil.copytree(LINUX, tmp_path / 'Zoë\'s "$5" `games` \\ & more')
    shutil.copyfile(paths.resource("art/icon.svg"), folder / "share/rps-desktop.svg")
    (folder / "rps-desktop").write_text("#!/bin/sh\necho started\n")
    (folder / "rps-desktop").chmod(0o755)
    subprocess.run([folder / "add-to-menu"], check=True)
    return folder


@pytest.fixture
def entry(bundle, data_home):
    return data_home / "applications/rps-desktop.desktop"


def test_the_desktop_entry_is_valid_as_shipped_and_as_installed(entry):
    result = run("desktop-file-validate", LINUX / "share/rps-desktop.desktop", entry)
    assert (result.returncode, result.stdout) == (0, "")


def test_the_entry_starts_the_game(entry):
    assert run("gio", "launch", entry).stdout == "started\n"


def test_the_icon_is_installed_under_the_name_that_the_entry_gives(entry, data_home):
    name = re.search(r"^Icon=(.*)", entry.read_text(), re.MULTILINE)[1]
    assert (data_home / f"icons/hicolor/scalable/apps/{name}.svg").is_file()


def test_the_appstream_file_is_valid(bundle, data_home):
    (file,) = (data_home / "metainfo").iterdir()
    result = run("appstreamcli", "validate", "--no-net", "--no-color", file)
    faults = re.findall(r"^[EW]: \S+ (\S+)", result.stdout, re.MULTILINE)
    # Newer validators ask for a home page, and the project has none.
    assert result.returncode == 0 or faults == ["url-homepage-missing"], result.stdout


def test_removing_leaves_only_the_scores(bundle, data_home, default_log):
    default_log.parent.mkdir()
    default_log.touch()
    subprocess.run([bundle / "add-to-menu", "--remove"], check=True)
    assert [file for file in data_home.rglob("*") if file.is_file()] == [default_log]
