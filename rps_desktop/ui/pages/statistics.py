"""One player's figures."""

from PySide6.QtWidgets import QStackedWidget, QWidget

from rps_desktop.engine import sentences
from rps_desktop.engine.insights import Insights, luck_verdict
from rps_desktop.engine.players import Player
from rps_desktop.engine.rules import CLASSIC
from rps_desktop.ui.pages.page import Context, Page
from rps_desktop.ui.widgets.charts import LeadChart, MovesChart
from rps_desktop.ui.widgets.labels import FitLabel, Headline, Picture
from rps_desktop.ui.widgets.layouts import column, framed, row
from rps_desktop.ui.widgets.painting import LEFT


class StatisticsPage(Page):
    """The totals from the log at once, and the figures from the history when they arrive."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._title = FitLabel(role="title")
        self._totals = [
            Headline(self.theme, ": ", large_pixels=28, share=0.64, role="small") for _ in range(4)
        ]
        self._charts = [LeadChart(self.theme), MovesChart(self.theme)]
        self._runs = FitLabel(role="fact", align=LEFT, lines=3)
        self._records = FitLabel(role="fact", align=LEFT, lines=3)
        self._coverage = FitLabel(role="small")
        self._invitation = FitLabel(role="muted", lines=2)
        self._asked_about: Player | None = None

        self._figures = framed(
            column(
                (row(*((framed(row(chart), "panel"), 1) for chart in self._charts)), 1),
                framed(row((self._runs, 4), (self._records, 7)), "panel"),
                self._coverage,
            )
        )
        invitation = column(1, (Picture(*CLASSIC.moves), 2), self._invitation, 1)
        self._empty, self._loading = framed(invitation, "panel"), QWidget()
        self._details = QStackedWidget()
        for state in (self._loading, self._empty, self._figures):
            self._details.addWidget(state)
        tiles = row(*(framed(row(total), "tile") for total in self._totals))
        self.setLayout(
            column(self.header(self._title), tiles, (self._details, 1), self.what_next(), self.hint)
        )
        self.controller.insights_gathered.connect(self._show_insights)
        self.follow_totals(self.refresh)

    def enter(self) -> None:
        """Show no figures of an earlier visit, which may be someone else's."""
        self._asked_about = None
        self._details.setCurrentWidget(self._loading)
        super().enter()
        self.announce(". ".join(label.text() for label in (self._title, *self._totals)))

    def refresh(self) -> None:
        """Draw the totals, and ask for the figures if those have changed."""
        player = self.controller.player
        if player and player != self._asked_about:
            self._asked_about = player
            self.controller.gather_insights()
            labels = (self._title, *self._totals)
            for label, line in zip(labels, sentences.statistics_lines(player), strict=True):
                label.setText(line)

    def _show_insights(self, name: str, insights: Insights) -> None:
        player = self._asked_about
        if not player or player.name != name:
            return
        if not insights.rounds:
            earlier = "Your totals come from the log, which keeps no moves.\n" * bool(player.games)
            self._invitation.setText(f"{earlier}Play a round, and your charts will begin here.")
            self._details.setCurrentWidget(self._empty)
            return
        for chart in self._charts:
            chart.show_insights(insights)
        self._runs.setText(
            f"Current winning streak: {insights.current_streak}\n"
            f"Longest winning streak: {insights.longest_streak}\n"
            f"Matches: {insights.matches_won} won, {insights.matches_lost} lost"
        )
        self._records.setText(
            "\n".join(
                f"{record.name}: {sentences.record(record)} ({luck_verdict(record)})"
                for record in insights.by_opponent
            )
        )
        self._coverage.setText(
            f"Charts, streaks and records cover the {sentences.counted(insights.rounds, 'round')}"
            f" on record, of {player.games} played."
        )
        self._details.setCurrentWidget(self._figures)
