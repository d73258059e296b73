"""The rule for keyboard layouts, with key events as each system makes them."""

import subprocess
import sys
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent

from rps_desktop.ui.keys import chosen_key, is_quit_without_latin_letters

Modifier = Qt.KeyboardModifier
VALID = set("12345679RPSLK")
# Each place on a US keyboard: its code on X11 and Wayland, on Windows and on macOS.
CODES = {
    "1": (0x0A, 0x02, 0x12),
    "2": (0x0B, 0x03, 0x13),
    "3": (0x0C, 0x04, 0x14),
    "4": (0x0D, 0x05, 0x15),
    "5": (0x0E, 0x06, 0x17),
    "6": (0x0F, 0x07, 0x16),
    "7": (0x10, 0x08, 0x1A),
    "9": (0x12, 0x0A, 0x19),
    "Q": (0x18, 0x10, 0x0C),
    "R": (0x1B, 0x13, 0x0F),
    "O": (0x20, 0x18, 0x1F),
    "P": (0x21, 0x19, 0x23),
    "S": (0x27, 0x1F, 0x01),
    "K": (0x2D, 0x25, 0x28),
    "L": (0x2E, 0x26, 0x25),
    "`": (0x31, 0x29, 0x32),
}


@pytest.fixture(params=["linux", "win32", "darwin"])
def press(request, monkeypatch):
    """Makes the event of the key in a `place` that types `text`."""
    system = SimpleNamespace(platform=request.param, maxunicode=sys.maxunicode)
    monkeypatch.setattr("rps_desktop.ui.keys.sys", system)

    def press(place, text, modifiers=Modifier.NoModifier):
        linux, windows, mac = CODES[place]
        # A Mac has no scan code. Elsewhere the virtual key follows the layout, not the place.
        native = {"linux": (linux, 0), "win32": (windows, 0), "darwin": (0, mac)}[request.param]
        return QKeyEvent(QEvent.Type.KeyPress, ord(text.upper()), modifiers, *native, 0, text)

    return press


@pytest.mark.parametrize(
    ("places", "typed"),
    [
        pytest.param("RPSLK", "кзыдл", id="Russian"),
        pytest.param("RPSLK", "КЗЫДЛ", id="Russian capitals"),
        pytest.param("RPSLK", "ρπσλκ", id="Greek"),
        pytest.param("RPSLK", "قحسمن", id="Arabic"),
        pytest.param("RPSLK", "רפדךל", id="Hebrew"),
        pytest.param("RPSLK", "ीजेतक", id="Hindi"),
        pytest.param("RPSLK1234", "พยหสาๅ/-ภ", id="Thai"),
        pytest.param("12345679", "&é\"'(-èç", id="French"),
        pytest.param("12345679", "+ěščřžýí", id="Czech"),
    ],
)
def test_keys_go_by_their_place_where_the_layout_cannot_type_them(press, places, typed):
    events = [press(place, text) for place, text in zip(places, typed, strict=True)]
    assert [chosen_key(event, VALID) for event in events] == list(places)


@pytest.mark.parametrize(
    ("place", "text", "chosen"),
    [
        pytest.param("O", "r", "R", id="Dvorak R"),
        pytest.param("R", "p", "P", id="Dvorak P"),
        pytest.param("P", "l", "L", id="Dvorak L"),
        pytest.param("S", "o", None, id="Dvorak O"),
        pytest.param("Q", "a", None, id="AZERTY A"),
        pytest.param("`", "²", None, id="AZERTY square"),
        pytest.param("R", "ı", None, id="Turkish F"),
        pytest.param("R", "¶", None, id="German AltGr+R"),
        pytest.param("O", "ｒ", "R", id="full-width letter"),
        pytest.param("`", "２", "2", id="full-width digit"),
        pytest.param("`", "۳", "3", id="Persian digit"),
        pytest.param("2", "๑", "1", id="Thai digit"),
        pytest.param("1", "8", None, id="another digit"),
    ],
)
def test_other_keys_go_by_what_they_type(press, place, text, chosen):
    assert chosen_key(press(place, text), VALID) == chosen


def test_shift_and_the_top_row_give_a_digit_only_if_they_type_it(press):
    assert chosen_key(press("1", "!", Modifier.ShiftModifier), VALID) is None
    assert chosen_key(press("1", "1", Modifier.ShiftModifier), VALID) == "1"


def test_a_place_counts_only_for_a_choice_on_offer(press):
    assert chosen_key(press("L", "д"), set("RPS")) is None


@pytest.mark.parametrize("text", "й;ض/ๆौ")
def test_ctrl_q_goes_by_its_place_without_latin_letters(press, text):
    assert is_quit_without_latin_letters(press("Q", text, Modifier.ControlModifier))
    assert not is_quit_without_latin_letters(press("Q", text))
    assert not is_quit_without_latin_letters(press("R", text, Modifier.ControlModifier))


@pytest.mark.parametrize("text", "a'åü.")
def test_ctrl_and_that_place_do_not_quit_on_azerty_or_any_dvorak(press, text):
    assert not is_quit_without_latin_letters(press("Q", text, Modifier.ControlModifier))


def test_tab_reaches_buttons_even_where_the_system_skips_them(log):
    program = """
import sys
from pathlib import Path
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication
from rps_desktop import app

class AsOnAMac(QApplication):
    def __init__(self, arguments):
        super().__init__(arguments)
        self.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusTextControls)

    def exec(self):
        print(self.styleHints().tabFocusBehavior().name)

app.QApplication = AsOnAMac
app.run(Path(sys.argv[1]), None, "en")
"""
    result = subprocess.run([sys.executable, "-c", program, log], capture_output=True, text=True)
    assert result.stdout.strip() == "TabFocusAllControls", result.stderr
