"""Names, ratios and ranks."""

import pytest

from rps_desktop.engine.challenge import Try
from rps_desktop.engine.players import BadName, NameIndex, Player, Record, name_key, new_name
from rps_desktop.engine.standings import challenge_places, in_plain_order, leaderboard, place_of
from rps_desktop.sentences import players as sentences


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Mary \t Ann ", "Mary Ann"),
        ("Mary\N{NO-BREAK SPACE}Ann", "Mary Ann"),
        ('O"Neil Jr.', 'O"Neil Jr.'),
        ("123", "123"),
        ("王小明", "王小明"),
        ("x" * 40, "x" * 40),
        ("e\N{COMBINING ACUTE ACCENT}" * 40, "e\N{COMBINING ACUTE ACCENT}" * 40),
    ],
)
def test_good_names(typed, name):
    assert new_name(typed) == name


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "Please type a name."),
        (" \t ", "Please type a name."),
        ("\N{ZERO WIDTH SPACE}", "A name needs at least one visible character."),
        ("\N{HANGUL FILLER}", "A name needs at least one visible character."),
        ("Al\0", "A name cannot hold control characters."),
        ("Al\N{RIGHT-TO-LEFT OVERRIDE}", "A name cannot hold control characters."),
        ("Lee, Sam", "A name cannot hold a comma: other versions of this game cannot read it."),
        ("x" * 41, "A name can have at most 40 characters."),
    ],
)
def test_bad_names_say_why(typed, cause):
    with pytest.raises(BadName) as refusal:
        new_name(typed)
    assert str(refusal.value) == cause


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("BART", "bart", True),
        ("Renée", "RENE\N{COMBINING ACUTE ACCENT}E", True),
        ("Strauß", "STRAUSS", True),
        ("Ｂａｒｔ", "Bart", True),
        ("Ba\N{ZERO WIDTH SPACE}rt", "Bart", True),
        ("Renée", "Renee", False),
        ("Ron", "Ronald", False),
    ],
)
def test_names_are_compared_without_case_or_unicode_form(one, other, same):
    assert (name_key(one) == name_key(other)) is same


@pytest.mark.parametrize(
    ("wins", "losses", "ratio"),
    [
        (8, 7, "1.14"),
        (1, 8, "0.13"),
        (201, 200, "1.01"),
        (2, 3, "0.67"),
        (0, 5, "0.00"),
        (5, 0, "n/a"),
        (0, 0, "n/a"),
        (10**18 - 1, 1, "999999999999999999.00"),
    ],
)
def test_the_ratio_rounds_halves_up(wins, losses, ratio):
    assert sentences.ratio(Record(wins, losses)) == ratio


def test_equal_counts_share_a_rank_in_alphabetical_order():
    players = [Player("Zed", 10), Player("Fay", 9, 9), Player("Émile", 9), Player("bob", 10, 0, 1)]
    board = leaderboard(players)
    assert board.top_winners == [(1, "bob", 10), (1, "Zed", 10), (3, "Émile", 9), (3, "Fay", 9)]
    assert board.most_games == [(1, "Fay", 18), (2, "bob", 11), (3, "Zed", 10), (4, "Émile", 9)]
    assert board.total == (38, 9, 1)


def test_a_place_outside_the_top_ten():
    players = [Player(f"P{wins}", wins) for wins in range(30)]
    assert len(leaderboard(players).top_winners) == 10
    assert place_of("P4", 4, range(30)) == (26, "P4", 4)


def test_one_is_singular():
    lines = sentences.leaderboard_text(leaderboard([Player("Al", 1)])).splitlines()
    assert {"Al: 1 win", "Al: 1 game played"} <= set(lines)


@pytest.mark.parametrize(
    ("stored", "typed", "found"),
    [
        (["O’Neil"], " o'neil", "O’Neil"),
        (["O'Neil"], "O´Neil", "O'Neil"),
        (["İrem"], "irem", "İrem"),
        (["Yıldız"], "YILDIZ", "Yıldız"),
        (["Yıldız", "Yildiz"], "YILDIZ", "Yildiz"),
        (["O’Neil", "O'Neil"], "O’Neil", "O’Neil"),
        (["O’Neil", "O‘Neil"], "O'Neil", None),
        (["Renée"], "Renee", None),
    ],
)
def test_apostrophes_and_turkish_dots_find_the_one_player_meant(stored, typed, found):
    assert NameIndex(stored).find(typed) == found


@pytest.mark.parametrize(
    ("scores", "ranks"),
    [
        ([], []),
        ([-3], [1]),
        ([4, 4], [1, 1]),
        ([9, 5, 5, 2, 2], [1, 2, 2]),
        (range(30), range(1, 11)),
    ],
)
def test_a_challenge_shows_the_finished_and_nobody_in_last_place(scores, ranks):
    finished = {f"P{n}": Try("", score, (True,) * 3, 3) for n, score in enumerate(scores)}
    busy = Try("", 24, (True, True, False), 2)
    places = challenge_places(finished | {"Busy": busy}, in_plain_order)
    assert [place.rank for place in places] == list(ranks)
