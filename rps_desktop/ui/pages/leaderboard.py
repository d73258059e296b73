"""Everyone's standings, live."""

from PySide6.QtWidgets import QStackedWidget

from rps_desktop.engine import sentences
from rps_desktop.engine.rules import CLASSIC
from rps_desktop.engine.standings import BY_GAMES, BY_WINS, leaderboard, place_of
from rps_desktop.ui.pages.page import Context, Page
from rps_desktop.ui.widgets.buttons import Button
from rps_desktop.ui.widgets.fields import TextField
from rps_desktop.ui.widgets.labels import FitLabel, Headline, Label, Picture
from rps_desktop.ui.widgets.layouts import column, framed, row
from rps_desktop.ui.widgets.player_table import PlayerTable
from rps_desktop.ui.widgets.ranking import Ranking

_TABLE_KEYS = "In the table, Left and Right choose the order; Space reverses it."


class LeaderboardPage(Page):
    """The top lists as bars, or all players as a table."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        theme = self.theme
        self._winners = Ranking(theme, sentences.TOP_WINNERS_TITLE, 10, sentences.wins)
        self._busiest = Ranking(theme, sentences.MOST_GAMES_TITLE, 5, sentences.games_played)
        self._totals = [
            Headline(theme, ": ", large_pixels=34, share=0.62, role="small") for _ in range(2)
        ]
        self._table = PlayerTable(theme)
        self._filter = TextField("Filter by name")
        self._filter.setPlaceholderText("Filter by name")
        self._filter.textChanged.connect(self._table.players.set_filter)
        self._all_players = Button("All Players", self._switch_view)
        self._all_players.setCheckable(True)
        self._next = self.what_next()

        tiles = row(*((framed(row(total), "panel"), 1) for total in self._totals))
        right = column((self._busiest, 5), (tiles, 2))
        self._top = framed(row((self._winners, 1), (right, 1)))
        above_table = row((self._filter, 1), Label(_TABLE_KEYS, "small"))
        self._all = framed(column(above_table, (self._table, 1)))
        welcome = FitLabel(
            "Nobody has played yet.\nStart a game and be the first!", "title", lines=3
        )
        self._empty = framed(column(1, (Picture(*CLASSIC.moves), 1), welcome, 1), "panel")
        self._views = QStackedWidget()
        for view in (self._top, self._all, self._empty):
            self._views.addWidget(view)
        title = FitLabel(sentences.LEADERBOARD_TITLE, "title")
        header = self.header(title, row(1, self._all_players))
        self.setLayout(column(header, (self._views, 1), self._next, self.hint))
        self.follow_totals(self.refresh)

    def reset(self) -> None:
        """Open at the top lists."""
        self._all_players.setChecked(False)
        self._filter.clear()

    def refresh(self) -> None:
        """Draw the view that is on show."""
        players, you = self.controller.players(), self.controller.player
        self._next.setVisible(you is not None)
        self._all_players.setVisible(bool(players))
        if not players:
            self._views.setCurrentWidget(self._empty)
        elif self._all_players.isChecked():
            self._table.players.set_players(players)
            self._views.setCurrentWidget(self._all)
        else:
            board = leaderboard(players)
            self._winners.show_places(board.top_winners, you and place_of(you, players, BY_WINS))
            self._busiest.show_places(board.most_games, you and place_of(you, players, BY_GAMES))
            for label, line in zip(self._totals, sentences.total_lines(board.total), strict=True):
                label.setText(line)
            self._views.setCurrentWidget(self._top)

    def _switch_view(self) -> None:
        self.refresh()
        (self._filter if self._filter.isVisible() else self._all_players).setFocus()
