"""Together, as a teacher shows it: one day, a question first, and then each chart's verdict."""

from datetime import datetime, timedelta
from random import Random

import pytest
from PySide6.QtGui import QColor

from rps_desktop.engine.rules import CLASSIC, Outcome
from rps_desktop.ui.announcer import texts_in
from rps_desktop.ui.pages.together import ChartPanel
from rps_desktop.ui.widgets.class_charts import ClassLeadChart
from tests.pupils import ROUNDS, dice, in_a_row, lesson_of_dice, play, put_in
from tests.ui.faults import folder_gone
from tests.ui.tables import everything_said

MONDAY, WEEK = datetime(2026, 3, 2, 9), timedelta(days=7)
QUESTION, LUCK, MORE = "Could this be luck?", "This could be luck.", "This is more than luck!"


def show(game):
    game.click("Leaderboard")
    game.click("Together")


def a_lesson(start):
    """Twenty-nine pupils who throw at random. Two are lucky against Random, and eight are read."""

    def with_lead(rounds, lead):
        """The same throws, which win or lose until they have this lead, and then tie."""
        outcomes = [Outcome.WIN if lead > 0 else Outcome.LOSS] * abs(lead) + [Outcome.TIE] * 50
        return [
            each._replace(other=move)
            for each, outcome in zip(rounds, outcomes, strict=False)
            for move in CLASSIC.moves
            if CLASSIC.outcome(each.own, move) is outcome
        ]

    rng, rounds = Random(1), []
    # After fifty rounds, the band reaches to 11.3.
    against_random, against_reader = [12, -12, 11, -11] + [0] * 25, [-50] * 8 + [-11] * 21
    for number, (first, second) in enumerate(zip(against_random, against_reader, strict=True)):
        own = dice(rng)
        own = with_lead(own[:50], first) + with_lead(own[50:], second)
        rounds += in_a_row(f"Pupil {number}", own, start)
    return rounds


@pytest.fixture
def lesson(log, open_game):
    """At Together, after a lesson in which only Mind Reader was more than lucky."""
    put_in(log, a_lesson(MONDAY))
    game = open_game()
    show(game)
    return game


def verdicts(game):
    """The two lines under each chart, from the left."""
    panels = sorted(game.visible(ChartPanel), key=lambda panel: panel.x())
    return [(panel._verdict.text(), panel._count.text()) for panel in panels]


def has_band(panel, game):
    image, color = panel.grab().toImage(), QColor(game.window.page.theme.colors.bar)
    spots = [(x, y) for x in range(0, image.width(), 4) for y in range(0, image.height(), 4)]
    # The edge of a letter or of a line may have the band's colour too.
    return sum(image.pixelColor(*spot) == color for spot in spots) > 20


def bands(game):
    return [has_band(panel, game) for panel in game.visible(ChartPanel)]


def test_it_says_what_it_needs_then_follows_the_class_without_names(game, log, qtbot):
    show(game)
    assert "Play 60 more Classic rounds against Random or Mind Reader, and" in game.text
    assert QUESTION not in game.lines
    for number in range(4):
        play(log, f"Pupil {number}", "WLT" * 5)
    game.poll()
    game.click("Reveal")
    assert "Tells need 5 more rounds from one player." in game.lines
    for number in range(3):
        play(log, f"Pupil {number}", "W" * 15)
    game.poll()
    game.press("F11")
    qtbot.waitUntil(lambda: game.buttons == [])
    assert verdicts(game) == [
        (MORE, "3 of 3 are outside. By luck, 0 or 1 would be."),
        (MORE, "3 of 4 are outside. By luck, 0 or 1 would be."),
        ("", "Not played yet"),
    ]
    assert {
        "3 of 3 have a tell. By luck, about 0 would.",
        "The commonest: “you often play Rock”",
    } <= set(game.lines)
    assert "Pupil" not in everything_said(game)


def test_before_reveal_nothing_answers_the_question(lesson):
    lesson.click("Together")
    said = "\n".join([everything_said(lesson), lesson.spoken[-1]])
    assert QUESTION in said
    for word in ("luck", "outside", "19 times", "tell"):
        assert word not in said.replace(QUESTION, "").lower()
    assert bands(lesson) == [False] * 3
    lesson.click("Reveal")
    assert bands(lesson) == [True] * 3
    assert "luck, 19 times in 20" in everything_said(lesson)
    assert MORE in lesson.spoken[-1]


def test_each_chart_has_its_own_verdict_beside_what_luck_gives(lesson):
    lesson.click("Reveal")
    assert verdicts(lesson) == [
        (LUCK, "0 of 3 are outside. By luck, 0 or 1 would be."),
        (LUCK, "2 of 29 are outside. By luck, 1 or 2 would be."),
        (MORE, "8 of 29 are outside. By luck, 1 or 2 would be."),
    ]


def test_both_leads_have_one_scale_which_reveal_does_not_move(lesson):
    def axes():
        charts = lesson.visible(ClassLeadChart)
        return [(each._bottom, each._top, len(each._luck), each.plot().height()) for each in charts]

    against_random, against_mind_reader = axes()
    assert against_random == against_mind_reader
    assert against_random[:3] == (-50, 12, 51)
    lesson.click("Reveal")
    assert axes() == [against_random] * 2


def test_it_shows_the_latest_day_and_asks_anew_on_each_other(log, open_game):
    def day():
        return next(line for line in game.lines if "2026" in line), sorted(
            {"Earlier", "Later", "Reveal"} & set(game.buttons)
        )

    put_in(log, in_a_row("Jack", [ROUNDS["W"]] * 400, MONDAY))
    put_in(log, lesson_of_dice(MONDAY, 2, Random(1)) + lesson_of_dice(MONDAY + WEEK, 4, Random(1)))
    game = open_game()
    show(game)
    assert day() == ("Monday, March 9, 2026", ["Earlier", "Reveal"])
    game.click("Reveal")
    assert verdicts(game)[0][0] == LUCK
    game.click("Earlier")
    assert day() == ("Monday, March 2, 2026", ["Later", "Reveal"])
    game.click("Reveal")
    assert verdicts(game)[0][0] == MORE
    game.click("Later")
    assert day() == ("Monday, March 9, 2026", ["Earlier", "Reveal"])
    game.click("Earlier")
    game.click("Reveal")
    game.press("Esc")
    show(game)
    assert day() == ("Monday, March 9, 2026", ["Earlier", "Reveal"])


def test_left_open_it_goes_on_to_a_new_day_and_asks_anew(log, open_game):
    put_in(log, lesson_of_dice(MONDAY, 2, Random(1)))
    game = open_game()
    show(game)
    game.click("Reveal")
    put_in(log, lesson_of_dice(MONDAY + WEEK, 2, Random(2)))
    game.poll()
    assert ("Monday, March 9, 2026" in game.lines, "Reveal" in game.buttons) == (True, True)


def test_in_full_screen_a_notice_waits(lesson, log, qtbot):
    lesson.press("F11")
    qtbot.waitUntil(lambda: lesson.buttons == ["Reveal"])
    log.write_bytes(log.read_bytes().replace(b"Bart, 9", b"Bart, 8") + b"Bo, x, 0, 0\n")
    lesson.poll()
    assert len(lesson.notices) > 1
    assert (lesson.buttons, set(lesson.notices) & set(lesson.lines)) == (["Reveal"], set())
    lesson.press("F11")
    qtbot.waitUntil(lambda: bool(set(lesson.notices) & set(lesson.lines)))


def test_in_full_screen_a_failed_save_still_shows(bart, log, qtbot):
    with folder_gone(log):
        bart.play("W")
        bart.press("Esc", "2", "3")
        bart.click("Together")
        bart.press("F11")
        qtbot.waitUntil(lambda: "Together" not in bart.buttons)
        assert len(bart.notices) > 1
        assert texts_in(bart.window.notices) == ["Your latest rounds are not saved yet."]
