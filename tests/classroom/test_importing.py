"""Importing pupils' logs: what is found, what is added, and what is never added twice."""

import itertools
import os
import shutil
import tracemalloc
import zipfile
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from rps_desktop import classroom
from rps_desktop.classroom.importing import (
    Choices,
    Remark,
    Sum,
    cancelled,
    carry_out,
    find_sources,
    first_reading,
    look_at,
    plan_import,
    reviewed,
    zips,
)
from rps_desktop.classroom.review.table import COUNTS, Answers, ColumnRole
from rps_desktop.engine.players import Player
from rps_desktop.errors import LogError
from rps_desktop.storage.record.database import record_of
from rps_desktop.storage.repository import CsvRepository
from tests import pupils
from tests.pupils import STARTER, add_names, contents, import_sources, play, quietly, write
from tests.storage.scenes import owners
from tests.workbooks import zip_of

NEW_ONLY, HIGHER, ADD = Sum.NEW_ROUNDS_ONLY, Sum.THE_HIGHER, Sum.ADD_THEM
LESSONS = 1000 if os.environ.get("HYPOTHESIS_PROFILE") == "long" else 15


class Teacher:
    def __init__(self, log):
        self.log = log
        self.repository = CsvRepository(self.log, [log.parent.parent / "data"], print)

    def reopen(self, log):
        self.repository.close()
        self.__init__(log)

    def sums(self, path):
        """What the three sums would give for the only row."""
        (line,) = self.preview(path)
        return [line.sums[kind] for kind in (NEW_ONLY, HIGHER, ADD)]

    def find(self, *paths):
        return find_sources(self.repository, paths, quietly)

    def preview(self, *paths):
        return plan_import(*look_at(self.repository, self.find(*paths)), Choices())

    def gather(self, *paths, answer=None, goes_to=None):
        """Import, and return whom the preview has asked about. `goes_to` names a row's player."""
        known, rows = look_at(self.repository, self.find(*paths))
        names = {r.address: name for r in rows if goes_to and (name := goes_to(r))}
        choices = Choices(names, dict.fromkeys(names, True), answer_for_all=answer)
        asked = {line.name for line in plan_import(known, rows, choices) if line.sums}
        carry_out(self.repository, rows, choices, quietly)
        return asked

    @property
    def totals(self):
        return {
            player.name: player.record for player in self.repository.read().log.players.values()
        }

    @property
    def rounds(self):
        return owners(self.log)


@pytest.fixture
def teacher(tmp_path):
    teacher = Teacher(write(tmp_path / "class" / "player_log.csv", ""))
    yield teacher
    teacher.repository.close()


@pytest.fixture
def handed_in(tmp_path):
    return tmp_path / "handed in"


@pytest.fixture
def ada(handed_in):
    return play(handed_in / "ada" / "player_log.csv", "Ada", "WWL")


def test_thirty_logs_of_one_name_add_up_and_are_only_read(teacher, handed_in):
    for number in range(30):
        log = handed_in / f"pupil {number}" / "player_log.csv"
        play(log, f"Pupil {number}", "WLT", begin_with=STARTER)
        play(log, "ADA" if number else "Ada", "W")
    before = contents(handed_in)
    assert teacher.gather(handed_in) == set()
    assert teacher.totals == {"Ada": (30, 0, 0), **{f"Pupil {n}": (1, 1, 1) for n in range(30)}}
    assert len(teacher.rounds) == 120
    assert contents(handed_in) == before


def test_planning_changes_nothing(teacher, ada):
    (line,) = teacher.preview(ada)
    assert (line.name, line.after) == ("Ada", (2, 1, 0))
    assert (teacher.totals, teacher.rounds) == ({}, [])


def test_challenge_results_come_along(teacher, handed_in):
    teacher.gather(pupils.play_try(handed_in / "a.csv", "Ada", "ttWWWW" * 3))
    assert teacher.repository.read().challenge_scores["Ada"][1:] == (30, (True, True, True), 3)


def test_the_starter_rosters_games_are_never_imported(teacher, handed_in):
    write(handed_in / "a.csv", STARTER)
    hugo = play(handed_in / "b.csv", "Hugo", "WL", begin_with=STARTER)
    write(handed_in / "c.csv", STARTER.replace(b"Ron, 9, 3", b"Ron, 10, 3"))
    assert [line.name for line in teacher.preview(handed_in)] == ["Hugo", "Ron"]
    teacher.gather(handed_in)
    teacher.gather(play(hugo, "Hugo", "T"))
    assert teacher.totals == {"Hugo": (1, 1, 1), "Ron": (1, 0, 0)}


def test_a_real_bart_is_not_taken_for_the_made_up_one(teacher, handed_in):
    teacher.gather(write(handed_in / "a.csv", "Bart, 9, 1, 8\n"))
    assert teacher.totals == {"Bart": (9, 1, 8)}


def test_a_copy_of_a_class_log_that_began_as_the_roster_adds_only_its_own(teacher, handed_in):
    play(write(teacher.log, STARTER), "Hugo", "W")
    copy = play(write(handed_in / "a.csv", teacher.log.read_bytes()), "Hugo", "LL")
    assert teacher.gather(write(handed_in / "b.csv", copy.read_bytes()), answer=HIGHER) == {"Hugo"}
    assert teacher.totals["Hugo"] == (5, 6, 4)


def test_a_later_version_adds_only_what_is_new_wherever_it_is(teacher, ada, tmp_path):
    old = shutil.copytree(ada.parent, tmp_path / "old")
    teacher.gather(ada)
    play(ada, "Ada", "T")
    assert teacher.gather(shutil.copytree(ada.parent, tmp_path / "moved"), ada, old) == set()
    assert (teacher.totals, len(teacher.rounds)) == ({"Ada": (2, 1, 1)}, 4)


def test_two_copies_that_were_played_on_share_their_beginning(teacher, handed_in, tmp_path):
    school = play(handed_in / "player_log.csv", "Ada", "W", begin_with="Ada, 10, 10, 10\n")
    home = shutil.copytree(handed_in, tmp_path / "home") / school.name
    play(home, "Ada", "LL")
    teacher.gather(play(school, "Ada", "TTT"))
    assert teacher.sums(home) == [(11, 12, 13), (11, 12, 13), (21, 22, 23)]
    teacher.gather(home, answer=NEW_ONLY)
    assert (teacher.totals, len(teacher.rounds)) == ({"Ada": (11, 12, 13)}, 6)


def test_the_record_may_be_missing_in_one_version_and_back_in_the_next(teacher, ada, tmp_path):
    teacher.gather(ada)
    play(ada, "Ada", "T")
    assert teacher.gather(write(tmp_path / "mail.csv", ada.read_bytes()), answer=HIGHER) == {"Ada"}
    assert teacher.totals == {"Ada": (2, 1, 1)}
    assert teacher.sums(play(ada, "Ada", "L")) == [(2, 2, 2), (2, 2, 1), (2, 2, 2)]
    teacher.gather(ada, answer=HIGHER)
    assert (teacher.totals, len(teacher.rounds)) == ({"Ada": (2, 2, 1)}, 5)


def test_rounds_that_came_as_mere_totals_before_are_a_question(teacher, ada, tmp_path):
    teacher.gather(write(tmp_path / "mail.csv", ada.read_bytes()))
    assert teacher.gather(play(ada, "Ada", "T"), answer=HIGHER) == {"Ada"}
    assert (teacher.totals, len(teacher.rounds)) == ({"Ada": (2, 1, 1)}, 4)


@pytest.mark.parametrize(("answer", "wins"), [(NEW_ONLY, 20), (HIGHER, 22), (ADD, 42)])
def test_a_copy_of_the_log_alone_is_a_question_without_a_default(teacher, handed_in, answer, wins):
    play(teacher.log, "Ada", "W" * 20)
    copy = write(handed_in / "player_log (conflict).csv", "Ada, 22, 0, 0\n")
    with pytest.raises(LogError):
        teacher.gather(copy)
    assert teacher.gather(copy, answer=answer) == {"Ada"}
    assert teacher.totals == {"Ada": (wins, 0, 0)}


@pytest.mark.parametrize(("answer", "totals"), [(HIGHER, (5, 1, 1)), (ADD, (8, 2, 1))])
def test_further_totals_are_a_question_and_count_once(teacher, handed_in, answer, totals):
    assert teacher.gather(write(handed_in / "monday.csv", "Ada, 3, 1, 0\n")) == set()
    friday = write(handed_in / "friday.csv", "Ada, 5, 1, 1\n")
    assert teacher.gather(friday, answer=answer) == {"Ada"}
    assert teacher.gather(handed_in, answer=HIGHER) == {"Ada"}
    assert teacher.totals == {"Ada": totals}


@pytest.mark.parametrize("copied_wins", [20, 23])
def test_a_copy_of_the_logs_own_totals_adds_nothing_after_another_import(
    teacher, handed_in, copied_wins
):
    play(teacher.log, "Ada", "W" * 20)
    teacher.gather(write(handed_in / "home.csv", "Ada, 3, 0, 0\n"), answer=ADD)
    teacher.gather(write(handed_in / "copy.csv", f"Ada, {copied_wins}, 0, 0\n"), answer=HIGHER)
    assert teacher.totals == {"Ada": (23, 0, 0)}


def test_two_computers_with_older_totals_then_bring_only_new_rounds(teacher, handed_in):
    school = play(handed_in / "a" / "log.csv", "Ada", "W", begin_with="Ada, 10, 0, 0\n")
    home = play(handed_in / "b" / "log.csv", "Ada", "L", begin_with="Ada, 2, 0, 0\n")
    assert teacher.gather(handed_in, answer=ADD) == {"Ada"}
    teacher.gather(play(school, "Ada", "T"), play(home, "Ada", "T"), answer=NEW_ONLY)
    assert teacher.totals == {"Ada": (13, 1, 2)}


def test_the_higher_is_on_offer_whatever_was_imported_before(teacher, handed_in):
    write(teacher.log, "Ana, 10, 0, 0\n")
    teacher.gather(write(handed_in / "home.csv", "Ana, 0, 2, 0\n"), answer=ADD)
    copy = play(write(handed_in / "copy.csv", teacher.log.read_bytes()), "Ana", "T")
    assert teacher.sums(copy) == [(10, 2, 1), (10, 2, 1), (20, 4, 1)]
    record_of(copy).unlink()
    assert teacher.sums(copy) == [(10, 2, 0), (10, 2, 1), (20, 4, 1)]
    teacher.gather(copy, answer=HIGHER)
    assert teacher.totals == {"Ana": (10, 2, 1)}


def test_the_higher_is_never_less_than_the_rounds_on_record(teacher, handed_in):
    play(teacher.log, "Ada", "WWW")
    home = play(handed_in / "a.csv", "Ada", "WW", begin_with="Ada, 1, 1, 0\n")
    assert teacher.sums(home) == [(5, 0, 0), (5, 1, 0), (6, 1, 0)]


def test_a_row_can_have_another_answer_than_all_the_others(teacher, handed_in):
    write(teacher.log, "Ada, 1, 0, 0\nBo, 1, 0, 0\n")
    sources = teacher.find(write(handed_in / "a.csv", "Ada, 2, 0, 0\nBo, 2, 0, 0\n"))
    import_sources(teacher.repository, sources, Choices({}, {}, {(0, 1): ADD}, HIGHER))
    assert teacher.totals == {"Ada": (2, 0, 0), "Bo": (3, 0, 0)}


def test_only_a_player_with_no_game_in_any_term_takes_a_row_unasked(teacher, handed_in):
    write(teacher.log, "Ada, 1, 0, 0\nBo, 0, 0, 0\n")
    classroom.new_term(teacher.repository)
    both = write(handed_in / "a.csv", "Ada, 2, 0, 0\nBo, 2, 0, 0\n")
    assert teacher.gather(both, answer=NEW_ONLY) == {"Ada"}
    assert teacher.totals == {"Ada": (0, 0, 0), "Bo": (2, 0, 0)}


def test_a_class_that_was_renamed_in_the_file_manager_imports_nothing_twice(teacher, ada):
    teacher.gather(ada)
    code = classroom.lock_class(teacher.repository)
    teacher.reopen(teacher.log.rename(teacher.log.with_name("7b.csv")))
    with pytest.raises(LogError, match="This class is locked"):
        teacher.gather(ada)
    teacher.repository.class_codes = [code]
    assert teacher.gather(ada) == set()
    assert (teacher.totals, teacher.rounds) == ({"Ada": (2, 1, 0)}, ["ada"] * 3)
    assert teacher.repository.read().is_class_locked
    assert len(classroom.backups(teacher.repository)) == 2


@pytest.mark.parametrize(
    "mark", [" (Ann's conflicted copy 2026-03-02)", ".sync-conflict-20260302-091504-ABCDEFG"]
)
@pytest.mark.parametrize("picks", ["the copy", "both files", "the folder"])
def test_a_syncs_conflict_copy_brings_its_rounds_back_once(teacher, mark, picks):
    log = play(teacher.log, "Ada", "W")
    older = {path: path.read_bytes() for path in (log, record_of(log))}
    play(play(log, "Ada", "LL"), "Bo", "T")
    copies = [path.rename(path.with_stem(path.stem + mark)) for path in older]
    for path, data in older.items():
        write(path, data)
    play(log, "Ada", "T")
    paths = {"the copy": copies[:1], "both files": copies, "the folder": [log.parent]}[picks]
    for _ in range(2):
        assert teacher.gather(*paths) == set()
        assert teacher.totals == {"Ada": (1, 2, 1), "Bo": (0, 0, 1)}
        assert teacher.rounds == ["ada", "ada", "ada", "bo", "ada"]


def test_one_usb_stick_after_another_counts_in_full(teacher, ada):
    teacher.gather(ada)
    shutil.rmtree(ada.parent)
    assert teacher.gather(play(ada, "Ada", "WWWLL")) == set()
    assert teacher.totals == {"Ada": (5, 3, 0)}


def test_two_rows_for_one_player_are_marked_unless_they_share_a_round(teacher, ada, handed_in):
    earlier = shutil.copytree(ada.parent, handed_in / "earlier")
    play(ada, "Ada", "T")
    assert Remark.MAY_BE_ANOTHER not in [line.remark for line in teacher.preview(ada, earlier)]
    other = play(handed_in / "b.csv", "Ada", "W")
    assert [line.remark for line in teacher.preview(ada, other)] == [Remark.MAY_BE_ANOTHER] * 2


@pytest.mark.parametrize(
    ("pattern", "ends_term", "answer", "asked", "totals"),
    [
        ("*.csv", False, HIGHER, {"Ada", "Bo"}, {"Ada": (3, 3, 0), "Bo": (0, 2, 1)}),
        ("player_log.csv*", False, HIGHER, {"Ada"}, {"Ada": (3, 3, 0), "Bo": (0, 2, 1)}),
        ("player_log.csv*", True, NEW_ONLY, {"Ada"}, {"Ada": (0, 2, 0), "Bo": (0, 2, 0)}),
    ],
)
def test_a_class_log_that_was_handed_out_is_not_multiplied(
    teacher, handed_in, pattern, ends_term, answer, asked, totals
):
    play(write(teacher.log, "Ada, 1, 0, 0\n"), "Ada", "WWL")
    play(teacher.log, "Bo", "T")
    for name in ("Ada", "Bo"):
        for file in teacher.log.parent.glob(pattern):
            write(handed_in / name / file.name, file.read_bytes())
        play(handed_in / name / "player_log.csv", name, "LL")
    if ends_term:
        classroom.new_term(teacher.repository).unlink()
    assert teacher.gather(handed_in, answer=answer) == asked
    assert teacher.totals == totals


def test_an_earlier_copy_adds_nothing_in_a_new_term(teacher, ada, tmp_path):
    earlier = shutil.copytree(ada.parent, tmp_path / "earlier")
    teacher.gather(play(ada, "Ada", "WW"))
    classroom.new_term(teacher.repository)
    assert teacher.gather(earlier) == set()
    assert (teacher.totals, teacher.rounds) == ({"Ada": (0, 0, 0)}, [])


def test_a_clock_that_was_a_year_ahead_hides_no_later_round(teacher, handed_in, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(pupils, "_clock", itertools.count(1_900_000_000.5))
        ada = play(handed_in / "a.csv", "Ada", "WW")
    teacher.gather(ada)
    classroom.new_term(teacher.repository)
    teacher.gather(play(ada, "Ada", "L" * 10))
    assert (teacher.totals, len(teacher.rounds)) == ({"Ada": (0, 10, 0)}, 10)


def test_another_sam_does_not_go_to_the_renamed_one(teacher, handed_in):
    teacher.gather(play(handed_in / "a.csv", "Sam", "W"))
    classroom.rename(teacher.repository, "Sam", "Sam A")
    teacher.gather(play(handed_in / "b.csv", "Sam", "LL"), play(handed_in / "a.csv", "Sam", "T"))
    assert teacher.totals == {"Sam A": (1, 0, 1), "Sam": (0, 2, 0)}


@pytest.mark.parametrize("older", ["", "Ada, 0, 0, 0\n"])
def test_totals_below_the_rounds_on_record_are_a_question(teacher, ada, older):
    write(teacher.log, older)
    teacher.gather(ada)
    write(teacher.log, older)
    assert teacher.sums(ada) == [(0, 0, 0), (2, 1, 0), (0, 0, 0)]
    teacher.gather(ada, answer=HIGHER)
    assert (teacher.totals, teacher.rounds) == ({"Ada": (2, 1, 0)}, ["ada"] * 3)
    assert teacher.gather(ada) == set()


@pytest.mark.parametrize("older", ["", "Ada, 0, 0, 0\n"])
def test_mere_totals_that_an_older_file_has_undone_are_added_again(teacher, handed_in, older):
    mail = write(handed_in / "mail.csv", "Ada, 2, 1, 0\n")
    for _ in range(2):
        write(teacher.log, older)
        assert teacher.gather(mail) == set()
        assert teacher.totals == {"Ada": (2, 1, 0)}


def test_mere_totals_under_a_former_name_are_proposed_for_whoever_had_it(teacher, handed_in):
    mail = write(handed_in / "mail.csv", "Ada, 2, 1, 0\nBo, 1, 0, 0\n")
    teacher.gather(mail)
    classroom.rename(teacher.repository, "Ada", "Ada L")
    classroom.remove(teacher.repository, ["Bo"])
    lines = [(line.name, line.is_ticked, line.remark) for line in teacher.preview(mail)]
    assert lines == [("Ada L", True, None), ("Bo", False, Remark.WAS_REMOVED)]
    assert teacher.gather(mail, answer=HIGHER) == {"Ada L"}
    assert teacher.totals == {"Ada L": (2, 1, 0)}


def test_an_import_is_planned_anew_if_another_window_was_quicker(teacher, ada):
    _known, rows = look_at(teacher.repository, teacher.find(ada))
    other = Teacher(teacher.log)
    with closing(other.repository):
        other.gather(ada)
        classroom.rename(other.repository, "Ada", "Ada L")
    assert carry_out(teacher.repository, rows, Choices(), quietly) == (0, 0)
    assert teacher.totals == {"Ada L": (2, 1, 0)}


def test_a_try_that_comes_in_two_parts_is_one_try(teacher, handed_in):
    teacher.gather(pupils.play_try(handed_in / "a.csv", "Ada", "WWWWWW"))
    teacher.gather(pupils.play_try(handed_in / "b.csv", "Ada", "t" * 8))
    teacher.gather(pupils.play_try(handed_in / "a.csv", "Ada", "WWLLL"))
    assert teacher.repository.read().challenge_scores["Ada"][1:] == (24, (True, True, False), 3)
    assert teacher.totals == {"Ada": (8, 3, 8)}


def test_a_later_version_follows_the_teachers_rename(teacher, ada):
    teacher.gather(ada)
    classroom.rename(teacher.repository, "Ada", "Ada L")
    assert teacher.gather(play(ada, "Ada", "T")) == set()
    assert (teacher.totals, teacher.rounds) == ({"Ada L": (2, 1, 1)}, ["ada l"] * 4)


def test_a_later_version_follows_the_pupils_rename(teacher, ada, tmp_path):
    teacher.gather(ada)
    pupil = CsvRepository(ada, [tmp_path / "pupil"], print)
    classroom.rename(pupil, "Ada", "Ada L")
    pupil.close()
    assert teacher.gather(play(ada, "Ada L", "T")) == set()
    assert teacher.totals == {"Ada": (2, 1, 1)}


def test_another_apostrophe_is_the_same_name(teacher, handed_in):
    add_names(teacher.repository, ["O’Neil"])
    teacher.gather(play(handed_in / "a.csv", "O'Neil", "W"))
    assert (teacher.totals, teacher.rounds) == ({"O’Neil": (1, 0, 0)}, ["o’neil"])


def test_a_removed_name_comes_back_only_when_ticked(teacher, ada):
    teacher.gather(ada)
    classroom.remove(teacher.repository, ["Ada"])
    assert teacher.preview(play(ada, "Ada", "T"))[0].remark is Remark.WAS_REMOVED
    teacher.gather(ada)
    assert teacher.totals == {}
    teacher.gather(ada, goes_to=lambda _: "Ada")
    assert teacher.totals == {"Ada": (0, 0, 1)}


def test_last_terms_games_are_not_new(teacher, ada):
    teacher.gather(ada)
    classroom.new_term(teacher.repository)
    teacher.gather(play(ada, "Ada", "T"))
    assert (teacher.totals, teacher.rounds) == ({"Ada": (0, 0, 1)}, ["ada"])


def test_an_import_that_was_undone_can_be_made_again(teacher, ada):
    teacher.gather(ada)
    classroom.restore(teacher.repository, classroom.backups(teacher.repository)[0])
    assert teacher.totals == {}
    assert teacher.gather(ada) == set()
    assert (teacher.totals, len(teacher.rounds)) == ({"Ada": (2, 1, 0)}, 3)


def test_no_more_rounds_come_along_than_the_totals_count(teacher, ada):
    teacher.gather(write(ada, "Ada, 1, 1, 0\n"))
    assert (teacher.totals, len(teacher.rounds)) == ({"Ada": (1, 1, 0)}, 2)


def test_a_damaged_record_costs_only_the_rounds(teacher, ada):
    write(record_of(ada), "not a database" * 100)
    assert "record cannot be used" in teacher.find(ada)[0].troubles[0]
    teacher.gather(ada)
    assert teacher.totals == {"Ada": (2, 1, 0)}


def test_a_list_of_names_adds_zeros(teacher, ada, handed_in):
    teacher.gather(ada)
    (source,) = teacher.find(write(handed_in / "names.txt", "ada\r\n\r\nZoë O'Neil\r\n"))
    import_sources(teacher.repository, [reviewed(source, first_reading(source, []))])
    assert teacher.totals == {"Ada": (2, 1, 0), "Zoë O'Neil": (0, 0, 0)}


def test_a_folder_gives_no_backup_or_archive_and_no_list(teacher, ada, tmp_path):
    pupil = CsvRepository(ada, [tmp_path / "pupil"], print)
    archive = classroom.new_term(pupil)
    pupil.close()
    write(ada.with_name("poem.txt"), "Roses\nViolets\n")
    write(ada.with_name("homework.csv"), "Roses\nViolets\n")
    found = {Path(source.label).parts: source for source in teacher.find(tmp_path, ada)}
    assert [label for label, source in found.items() if source.log] == [("ada", ada.name)]
    unused = {("handed in", "ada", name) for name in ("homework.csv", "poem.txt")}
    older = {label for label, source in found.items() if "a past term" in str(source.troubles)}
    assert found.keys() - older == {("ada", ada.name), ("class", ada.name), *unused}
    assert len(older) == 2
    assert found["class", ada.name].troubles == ["It is the log that is open."]
    assert sum(bool(each.log) for each in teacher.find(*ada.parent.glob("player_log*"))) == 1
    assert teacher.find(archive)[0].log.find("Ada") == Player("Ada", 2, 1, 0)


def test_what_cannot_be_read_is_named(teacher, handed_in):
    picture = write(handed_in / "a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    mixed = write(handed_in / "b.csv", "Ada, 1, 0, 0\nBo, nine, 0, 0\n")
    sources = teacher.find(picture, mixed, handed_in / "gone.csv")
    assert [(bool(s.log), len(s.left_out)) for s in sources] == [(False, 1), (True, 1), (False, 1)]


def test_a_doubtful_file_is_reviewed_in_memory(teacher, handed_in):
    path = write(handed_in / "ids.csv", "Ana,20231,9,1,8\n")
    (source,) = teacher.find(path)
    assert source.needs_review
    assert cancelled(source).log is None
    roles = dict(enumerate([ColumnRole.OTHER, *COUNTS.values()], 1))
    reading = first_reading(source, []).table.read(Answers(roles=roles))
    import_sources(teacher.repository, [reviewed(source, reading)])
    assert (teacher.totals, path.read_text()) == ({"Ana": (9, 1, 8)}, "Ana,20231,9,1,8\n")


@pytest.mark.parametrize(
    ("text", "is_scores"),
    [
        ("Student,ID,User,Test\nAna,501,20231,9\n", False),
        ("Nombre;Victorias;Empates;Derrotas\nAna;9;8;1\n", False),
        ("Name,Lost,Won,Tied\nAna,1,9,8\n", True),
        ("Student, 3, 1, 0\nAna, 9, 1, 8\n", True),
    ],
)
def test_a_header_means_scores_only_if_it_names_them(teacher, handed_in, text, is_scores):
    [source] = teacher.find(write(handed_in / "a.csv", text))
    assert (bool(source.log), source.is_list) == (is_scores, not is_scores)


def zipped(path, files, **options):
    return write(path, zip_of(*files.items(), **options))


def test_a_zip_of_pupils_folders_is_imported_and_writes_nowhere_else(teacher, ada, tmp_path):
    files = {f"Ada_17_submission/{file.name}": file.read_bytes() for file in ada.parent.glob("p*")}
    outside = tmp_path / "outside.csv"
    upwards = f"../../{outside.relative_to(outside.anchor)}"
    files |= {upwards: "Bo,1,0,0", str(outside): "Cy,1,0,0", "__MACOSX/._a.csv": "\0"}
    archive = zipped(tmp_path / "7b.zip", files, compression=zipfile.ZIP_DEFLATED)
    assert teacher.gather(archive) == set()
    assert teacher.totals == {"Ada": (2, 1, 0), "Bo": (1, 0, 0), "Cy": (1, 0, 0)}
    assert teacher.rounds == ["ada"] * 3
    assert not outside.exists()


@pytest.mark.parametrize("kept", [0, 30, 0.5, -1])
def test_a_damaged_zip_gets_a_clear_line(teacher, tmp_path, kept):
    data = zipped(tmp_path / "a.zip", {"a.csv": "Bo,1,0,0\n" * 50}).read_bytes()
    damaged = (
        data.replace(b"Bo,1", b"Bo,2")
        if kept < 0
        else data[: int(kept * len(data) if kept < 1 else kept)]
    )
    [source] = teacher.find(write(tmp_path / "a.zip", damaged))
    assert source.troubles[0].startswith("This zip is damaged")


@pytest.mark.parametrize("limit", ["MAX_UNPACKED_BYTES", "MAX_FILES", "_MAX_LIST_BYTES"])
def test_an_oversized_zip_is_refused_before_it_is_unpacked(teacher, tmp_path, monkeypatch, limit):
    files = {f"{number}.csv": bytes(200_000) for number in range(101)}
    archive = zipped(tmp_path / "a.zip", files, compression=zipfile.ZIP_DEFLATED)
    monkeypatch.setattr(zips, limit, 100)
    tracemalloc.start()
    [source] = teacher.find(archive)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (source.troubles, peak < 200_000) == (
        ["This zip holds more than 1 GiB or 10,000 files."],
        True,
    )


@pytest.mark.parametrize("seed", range(LESSONS))
def test_with_truthful_answers_every_game_counts_once(teacher, tmp_path, seed):
    """Three pupils, two of them called Sam, each on a computer of their own.

    No sum can take a past term's games off mere totals, so a lesson has either, and not both.
    """
    patterns, rare = ["player_log.csv*"], ["rename", "term", "restore"]
    if seed % 2:
        patterns, rare = ["*.csv", *patterns], ["rename", "restore"]
    rng, copies, backups = Random(seed), [], {}
    typed, played = ["Sam", "Sam", "Hugo"], ["", "", ""]
    starts = [b"", rng.choice([b"", STARTER]), rng.choice([b"", STARTER])]
    # The plain tally: what each is called, how many of their games are in, and before this term.
    names, counted, before = ["Sam", "Sam 2", "Hugo"], [0, 0, 0], [0, 0, 0]
    for step in range(25):
        who, action = (
            rng.randrange(3),
            rng.choice(["play", "import"] * 3 + rare),
        )
        state = (names[:], counted[:], before[:])
        if action == "play":
            outcomes = "".join(rng.choices("WLT", k=rng.randint(1, 4)))
            log = play(
                tmp_path / f"pc {who}" / "player_log.csv",
                typed[who],
                outcomes,
                begin_with=starts[who],
            )
            played[who] += outcomes
            for pattern in patterns:
                copies.append((tmp_path / f"copy {len(copies)}", who, len(played[who])))
                for file in log.parent.glob(pattern):
                    write(copies[-1][0] / file.name, file.read_bytes())
            continue
        if action == "import" and copies:
            chosen = rng.sample(copies, rng.randint(1, min(3, len(copies))))
            folders = [folder for folder, _who, _games in chosen]
            whose = {folder.name: who for folder, who, _games in chosen}
            owners = [whose[Path(source.label).parent.name] for source in teacher.find(*folders)]
            teacher.gather(*folders, answer=HIGHER, goes_to=lambda row: names[owners[row.source]])  # noqa: B023
            for _folder, who, games in chosen:
                counted[who] = max(counted[who], games)
        elif action == "rename" and counted[who]:
            classroom.rename(teacher.repository, names[who], f"Pupil {step}")
            names[who] = f"Pupil {step}"
        elif action == "term":
            classroom.new_term(teacher.repository)
            before = counted[:]
        elif action == "restore" and backups:
            backup = rng.choice(classroom.backups(teacher.repository))
            classroom.restore(teacher.repository, backup)
            names, counted, before = (each[:] for each in backups[backup])
        else:
            continue
        backups[classroom.backups(teacher.repository)[0]] = state
        this_term = {names[n]: played[n][before[n] : counted[n]] for n in range(3) if counted[n]}
        assert teacher.totals == {
            name: tuple(map(games.count, "WLT")) for name, games in this_term.items()
        }


def test_a_copy_of_the_classs_log_follows_a_rename_and_a_removal(teacher, tmp_path):
    add_names(teacher.repository, ["Ada", "Bob"])
    home = tmp_path / "at home" / "class.csv"
    write(home, teacher.repository.path.read_bytes())
    write(record_of(home), record_of(teacher.repository.path).read_bytes())
    classroom.rename(teacher.repository, "Ada", "Ann")
    classroom.remove(teacher.repository, ["Bob"])
    teacher.gather(play(play(home, "Ada", "W"), "Bob", "L"))
    assert teacher.totals == {"Ann": (1, 0, 0)}
