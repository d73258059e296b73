"""The Bluffer's face, and the names of the pictures of its signs and ways."""

from PySide6.QtGui import QPainter

from rps_desktop.engine.bluffer.rules import Scene, Sign, Way
from rps_desktop.ui.theme import Theme
from rps_desktop.ui.widgets.labels import Drawing
from rps_desktop.ui.widgets.painting import art, square_in

SIGN_ART = {sign: f"sign_{sign.name.lower()}" for sign in Sign}
WAY_ART = {way: f"way_{way.name.lower()}" for way in Way}


def star_art(*stars: bool) -> list[str]:
    """The pictures of stars that are earned, or not."""
    return ["star" if is_earned else "star_empty" for is_earned in stars]


class BlufferFace(Drawing):
    """The plain face, with one layer over it for each sign."""

    def __init__(self, theme: Theme, *signs: Sign) -> None:
        super().__init__(theme)
        self._signs = list(signs)

    def show_scene(self, scene: Scene) -> None:
        """Pull this face."""
        if scene.signs != self._signs:
            self._signs = scene.signs
            self.update()

    def draw(self, painter: QPainter) -> None:
        """Draw the layers."""
        for layer in ("bluffer", *(f"bluffer_{sign.name.lower()}" for sign in self._signs)):
            art(layer).paint(painter, square_in(self.rect()))
