"""The System theme follows a system's high-contrast colours."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from rps_desktop.ui import contrast
from rps_desktop.ui.theme import DARK, LIGHT, high_contrast_colors
from tests.ui.bluffing import begin, play_bluffer
from tests.ui.test_desktop import TEXT_ON_BACKGROUND, background, luminance

# Background, text, selection and selected text.
YELLOW_ON_BLACK = ("#000000", "#ffff00", "#00ffff", "#000000")
BLACK_ON_WHITE = ("#ffffff", "#000000", "#37006e", "#ffffff")
WINDOWS_DESERT = ("#fffaef", "#3d3d3d", "#903909", "#fff5e3")
WINDOWS_AQUATIC = ("#202020", "#ffffff", "#8ee3f0", "#263b50")
FUSION = ("#efefef", "#000000", "#308cc6", "#ffffff")
ADWAITA_DARK = ("#323232", "#ffffff", "#15539e", "#ffffff")
MAC = ("#ffffff", "#d8000000", "#b3d7ff", "#000000")


def palette_of(scheme):
    palette, role = QPalette(), QPalette.ColorRole
    roles = (role.Window, role.WindowText, role.Highlight, role.HighlightedText)
    for each, color in zip(roles, scheme, strict=True):
        palette.setColor(each, QColor(color))
    return palette


@pytest.fixture
def use_scheme(monkeypatch):
    """The offscreen platform has no colour settings, so this stands in for them."""

    def use_scheme(scheme, game=None):
        monkeypatch.setattr(contrast, "system_palette", lambda: palette_of(scheme))
        if game:
            QApplication.sendEvent(game.window.windowHandle(), QEvent(QEvent.Type.ThemeChange))

    return use_scheme


def test_the_game_opens_in_the_systems_colours_unless_a_theme_is_picked(use_scheme, open_game):
    use_scheme(YELLOW_ON_BLACK)
    game = open_game()
    assert background(game) == "#000000"
    assert game.button("Quit").palette().buttonText().color().name() == "#ffff00"
    game.menu("Dark")
    assert background(game) == DARK.window
    game.menu("System")
    assert background(game) == "#000000"


def test_it_follows_them_in_the_middle_of_a_game(use_scheme, bart):
    bart.play("W")
    lines = bart.lines
    for scheme, expected in (
        (YELLOW_ON_BLACK, "#000000"),
        (BLACK_ON_WHITE, "#ffffff"),
        (FUSION, LIGHT.window),
    ):
        use_scheme(scheme, bart)
        assert (background(bart), bart.lines) == (expected, lines)


def test_it_follows_them_in_the_challenge_and_in_practice(use_scheme, game):
    def check_page():
        lines = game.lines
        for scheme, expected in ((YELLOW_ON_BLACK, "#000000"), (FUSION, LIGHT.window)):
            use_scheme(scheme, game)
            assert (background(game), game.lines) == (expected, lines)

    begin(game, "Bart")
    play_bluffer(game, "tW")
    check_page()
    game.press("Esc")
    check_page()
    game.click("Practice")
    check_page()
    game.press("1")
    play_bluffer(game, "tWWWW")
    check_page()


def test_the_games_own_colours_are_not_taken_for_the_systems(game):
    game.menu("Dark")
    assert contrast.system_palette().window().color().name() != DARK.window


@pytest.mark.parametrize("scheme", [FUSION, ADWAITA_DARK, MAC])
def test_an_ordinary_scheme_is_not_high_contrast(qapp, scheme):
    assert not contrast.is_high(palette_of(scheme))


def test_it_follows_the_systems_switch(use_scheme, game, monkeypatch):
    use_scheme(WINDOWS_DESERT, game)
    assert background(game) == LIGHT.window
    if hasattr(Qt, "ContrastPreference"):
        hints, high = QApplication.styleHints().accessibility(), Qt.ContrastPreference.HighContrast
        monkeypatch.setattr(type(hints), "contrastPreference", lambda _: high)
        hints.contrastPreferenceChanged.emit(high)
    else:
        monkeypatch.setattr(QApplication, "platformName", lambda: "windows")
        use_scheme(WINDOWS_DESERT, game)
    assert background(game) == "#fffaef"


@pytest.mark.parametrize(
    "scheme", [YELLOW_ON_BLACK, BLACK_ON_WHITE, WINDOWS_DESERT, WINDOWS_AQUATIC, FUSION]
)
def test_every_text_can_be_read(qapp, scheme):
    colors = high_contrast_colors(palette_of(scheme))
    for text, back in TEXT_ON_BACKGROUND:
        dark, light = sorted(luminance(getattr(colors, name)) for name in (text, back))
        # Only the bars of a ranking are tinted enough to fall below WCAG's AAA.
        assert (light + 0.05) / (dark + 0.05) >= (4.5 if back == "bar" else 7)
