"""The leaderboard's lesson on chance: the whole class in one picture, without names."""

from PySide6.QtWidgets import QFrame

from rps_desktop.control.controller import GameController
from rps_desktop.engine.together import OPPONENTS_SHOWN, Together
from rps_desktop.language import _, ngettext
from rps_desktop.sentences import tells
from rps_desktop.ui.latest_request import LatestRequest
from rps_desktop.ui.theme import Theme
from rps_desktop.ui.widgets.class_charts import ClassLeadChart, SharesChart
from rps_desktop.ui.widgets.labels import FitLabel, three_moves
from rps_desktop.ui.widgets.layouts import column, framed, row, stacked


class TogetherView(QFrame):
    """Follows the log, with at most one request under way."""

    def __init__(self, theme: Theme, controller: GameController) -> None:
        super().__init__()
        self._request = LatestRequest(
            self, controller.look_at_class, self._show, self._show_trouble
        )
        self._verdict, self._patience = FitLabel(role="banner"), FitLabel(role="title", lines=2)
        self._shares, self._throws = SharesChart(theme), FitLabel(role="strong")
        self._leads = {
            ClassLeadChart(theme, key): FitLabel(role="strong") for key in OPPONENTS_SHOWN
        }
        self._tells, self._commonest = FitLabel(role="title"), FitLabel(role="round", lines=1.4)
        charts = [(self._shares, self._throws), *self._leads.items()]
        panels = (
            framed(column((chart, 1), caption, spacing=2), "panel") for chart, caption in charts
        )
        self._picture = framed(
            column(self._verdict, (row(*((p, 1) for p in panels)), 1), self._tells, self._commonest)
        )
        self._too_early = framed(column(1, (three_moves(), 2), self._patience, 1), "panel")
        self._views = stacked(self._too_early, self._picture)
        self.setLayout(column(self._views))

    def reset(self) -> None:
        """Ask anew: a request is dropped when its page is left."""
        self._request.forget()

    def refresh(self) -> None:
        """Ask for the picture as it is now."""
        self._request.renew()

    def _show_trouble(self, error: Exception) -> None:
        if self._views.currentWidget() is self._too_early:
            self._patience.setText(str(error))

    def _show(self, answer: tuple[Together, int]) -> None:
        together, players_left = answer
        if players_left and self._views.currentWidget() is self._too_early:
            self._patience.setText(
                ngettext(
                    "Counting: {count} player to go",
                    "Counting: {count} players to go",
                    players_left,
                )
            )
        elif together.rounds_to_go:
            self._patience.setText(
                ngettext(
                    "Play {count} more Classic round together, and the picture appears.",
                    "Play {count} more Classic rounds together, and the picture appears.",
                    together.rounds_to_go,
                )
            )
            self._views.setCurrentWidget(self._too_early)
        else:
            self._show_picture(together)
        if players_left and self.isVisible():
            self.refresh()

    def _show_picture(self, together: Together) -> None:
        luck = _("Nothing stands out: all this could be luck.")
        self._verdict.setText(_("This is more than luck!") if together.stands_out else luck)
        self._shares.show_class(together)
        self._throws.setText(ngettext("{count} throw", "{count} throws", together.moves.total()))
        for chart, caption in self._leads.items():
            chart.show_class(together)
            caption.setText(chart.caption)
        self._tells.setText(_about_tells(together))
        tell = together.commonest_tell if together.with_tell.stands_out else None
        # Translators: {pattern} is a player's tell, such as "you often play Rock".
        self._commonest.setText(
            _("The commonest: “{pattern}”", pattern=tells.clause(tell)) if tell else ""
        )
        self._views.setCurrentWidget(self._picture)


def _about_tells(together: Together) -> str:
    if together.rounds_to_a_tell:
        return ngettext(
            "Tells need {count} more round from one player.",
            "Tells need {count} more rounds from one player.",
            together.rounds_to_a_tell,
        )
    return ngettext(
        "{count} of {total} has a tell. By luck, about {expected} would.",
        "{count} of {total} have a tell. By luck, about {expected} would.",
        together.with_tell.number,
        total=together.with_tell.total,
        expected=together.with_tell.by_luck,
    )
