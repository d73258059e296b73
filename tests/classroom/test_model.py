"""Random lessons over several windows, against a plain tally of who has won which round."""

import itertools
import os
from copy import deepcopy
from dataclasses import dataclass, field
from random import Random

import pytest

from rps_desktop import classroom
from rps_desktop.classroom import importing
from rps_desktop.classroom.importing import Choices, Sum
from rps_desktop.control import sign_in
from rps_desktop.engine.rounds import PlayedRound
from rps_desktop.storage import held_back, players
from rps_desktop.storage.record.database import record_of
from tests.pupils import quietly, write
from tests.storage.scenes import WIN, recorded, totals

# In lower case, since that is how the record knows someone whose row was deleted by hand.
NAMES = ["ann", "ben", "cy", "di", "ed", "flo", "gus", "hal"]
LESSONS = 1000 if os.environ.get("HYPOTHESIS_PROFILE") == "long" else 12


@dataclass
class Tally:
    """What the files should hold. A person is their first name, and how many had it before."""

    wins: dict = field(default_factory=dict)  # The rows, by name.
    people: dict = field(default_factory=dict)  # By name, even if the row was deleted by hand.
    became: dict = field(default_factory=dict)  # Each person, and who they are after joins.
    rounds: dict = field(default_factory=dict)  # Each round that has counted, and its person.
    past: set = field(default_factory=set)  # Those of them from before a new term.

    def called(self, name):
        if name not in self.people:
            person = name, sum(first == name for first, _number in self.became)
            self.people[name] = self.became[person] = person
        return self.people[name]

    def name_of(self, person):
        """None for someone who was removed, or is not known."""
        return next((n for n, p in self.people.items() if p == self.became.get(person)), None)

    def newcomer(self, name):
        self.people.pop(name, None)
        self.called(name)
        self.wins[name] = 0

    def rename(self, old, new):
        """Where the new name is somebody's, the two are joined."""
        person = self.people.pop(old)
        survivor = self.people.setdefault(new, person)
        self.became = {p: survivor if now == person else now for p, now in self.became.items()}
        self.wins[new] = self.wins.pop(old) + self.wins.get(new, 0)

    def on_record(self):
        """The name for each round whose moves are kept, oldest first."""
        names = {each: self.name_of(self.rounds[each]) for each in sorted(self.rounds)}
        return {each: name for each, name in names.items() if name and each not in self.past}

    def rounds_of(self, name):
        return [each for each, whose in self.on_record().items() if whose == name]


class Window:
    def __init__(self, repository):
        self.repository, self.who, self.person = repository, None, None
        self.waiting = {}  # The person and the name of each round.


class Lesson:
    """Each action does one thing to the real files, and the same to the tally."""

    def __init__(self, rng, log, open_repository):
        self.rng, self.log, self.open = rng, log, open_repository
        self.home, self.numbers, self.tally = log.parent.parent, itertools.count(1), Tally()
        for name in NAMES[:6]:
            self.tally.newcomer(name)
            self.tally.wins[name] = rng.choice([0, 0, 3])
        log.write_text("".join(f"{name}, {n}, 0, 0\n" for name, n in self.tally.wins.items()))
        self.teacher = self.computer("teacher")
        self.windows = [Window(self.computer(number)) for number in range(3)]
        self.backups, self.older_logs, self.copies, self.before_edit = {}, [], [], None

    def computer(self, number):
        return self.open(self.log, self.home / f"computer {number}")

    def somebody(self):
        return self.rng.choice(sorted(self.tally.wins))

    def free_name(self):
        return self.rng.choice([name for name in NAMES if name not in self.tally.wins] or [None])

    # What pupils do.

    def sign_in(self, window):
        name = self.somebody()
        window.who = sign_in.load_player(name, window.repository).player
        window.person = self.tally.people[name]
        self.drop_rounds_of_the_removed(window)

    def play(self, window):
        if not window.who:
            self.sign_in(window)
        number, who = next(self.numbers), window.who
        played = PlayedRound(who.name, WIN, number, id=f"{number:06}", player=who.id)
        window.repository.add(played, who.log_id)
        window.waiting[played.id] = window.person, who.name

    def look(self, window):
        snapshot = window.repository.read()
        self.drop_rounds_of_the_removed(window)
        if window.who:
            now = snapshot.current_player(window.who.id, window.who.name)
            assert (now and now[1]) == self.tally.name_of(window.person)
            window.who = window.who if now else None

    def drop_rounds_of_the_removed(self, window):
        for each, (person, _name) in list(window.waiting.items()):
            if person in self.tally.became and not self.tally.name_of(person):
                del window.waiting[each]

    def save(self, window):
        # First by what the window last saw, which may be long ago.
        window.repository.save()
        self.look(window)
        still_waiting = window.repository.save().held_back
        for each, (person, _name) in list(window.waiting.items()):
            if (name := self.tally.name_of(person)) in self.tally.wins:
                self.tally.wins[name] += 1
                self.tally.rounds[each] = person
                del window.waiting[each]
        assert {each.id for each in still_waiting} == window.waiting.keys()

    def answer(self, window):
        """Say what becomes of the rounds of people who have no row in the log."""
        self.save(window)
        if self.rng.random() < 0.5:
            held_back.discard(window.repository)
            window.waiting.clear()
        else:
            self.release(window)

    def release(self, window):
        held_back.release(window.repository)
        tally, has_row = self.tally, set(self.tally.wins)
        for each, (person, name) in window.waiting.items():
            if tally.name_of(person) not in has_row:
                window.waiting[each] = tally.called(name), name
                tally.wins.setdefault(name, 0)
        self.save(window)

    def join_the_class(self, window):
        if name := self.free_name():
            players.add_player(window.repository, name)
            self.tally.newcomer(name)
            self.look(window)

    def quit_unsaved(self, *windows):
        away = self.log.parent.rename(self.home / "away")
        for window in windows:
            window.repository.close()
        away.rename(self.log.parent)

    def reopen(self, window):
        window.repository, window.who = self.computer(self.windows.index(window)), None
        self.drop_rounds_of_the_removed(window)

    def restart(self, window):
        self.quit_unsaved(window)
        self.reopen(window)

    # What the teacher does.

    def note_edit(self):
        """The backup from before an edit is made by whoever looks next, so somebody looks now."""
        newest = classroom.backups(self.teacher)[:1]
        if self.before_edit:
            assert newest[0].cause is classroom.Cause.OUTSIDE_EDIT
            assert newest[0].made_at not in self.backups
            self.backups[newest[0].made_at], self.before_edit = self.before_edit, None
        assert all(backup.made_at in self.backups for backup in newest)

    def change(self, action, *arguments):
        action(self.teacher, *arguments)
        newest, *others = classroom.backups(self.teacher)
        self.backups[newest.made_at] = deepcopy(self.tally)
        if self.before_edit:
            assert others[0].cause is classroom.Cause.OUTSIDE_EDIT
            self.backups[others[0].made_at], self.before_edit = self.before_edit, None

    def rename_or_join(self, _window):
        old, new = self.somebody(), self.rng.choice(NAMES)
        if old != new and (len(self.tally.wins) > 2 or new not in self.tally.wins):
            self.change(classroom.rename, old, new, True)
            if new not in self.tally.wins:
                self.tally.people.pop(new, None)
            self.tally.rename(old, new)

    def remove(self, _window):
        if len(self.tally.wins) > 2:
            name = self.somebody()
            self.change(classroom.remove, [name])
            del self.tally.wins[name], self.tally.people[name]

    def forget_somebody(self):
        """No backup keeps their row under any name, and each keeps the rows of all who stay."""
        self.note_edit()
        name, tally = self.somebody(), self.tally
        before = {each: totals(each.path) for each in classroom.backups(self.teacher)}
        assert classroom.remove_everywhere(self.teacher, [name]) == []
        for backup, rows in before.items():
            people, left = self.backups[backup.made_at].people, totals(backup.path)
            for then in rows:
                if (now := tally.name_of(people[then])) in tally.wins:
                    assert left.get(then) == (None if now == name else rows[then])
        del tally.wins[name], tally.people[name]

    def new_term(self, _window):
        self.change(classroom.new_term)
        tally = self.tally
        tally.wins, tally.past = dict.fromkeys(tally.wins, 0), set(tally.rounds)
        tally.people = {name: tally.people[name] for name in tally.wins}

    def restore(self, _window):
        self.note_edit()
        if self.backups:
            backup = self.rng.choice(classroom.backups(self.teacher))
            self.change(classroom.restore, backup)
            self.tally = deepcopy(self.backups[backup.made_at])

    def import_a_copy(self, _window):
        if self.copies:
            self.import_from(*self.rng.choice(self.copies), self.rng.choice(list(Sum)))

    def import_from(self, path, source, answer):
        choices = Choices(answer_for_all=answer)
        sources = importing.find_sources(self.teacher, [path], quietly)
        known, rows = importing.look_at(self.teacher, sources)
        self.change(importing.carry_out, rows, choices, quietly)
        had_rows, before = set(self.tally.wins), deepcopy(self.tally)
        offered = {name: source.rounds_of(name)[-n:] for name, n in source.wins.items() if n}
        owners = {before.name_of(before.rounds.get(e)) for own in offered.values() for e in own}
        for line in importing.plan_import(known, rows, choices):
            name, own = line.name, offered.get(line.row.name, [])
            unrecorded = source.wins[line.row.name] - len(own)
            if common := [each for each in own if each in self.tally.rounds]:
                whose = self.tally.name_of(self.tally.rounds[common[-1]])
                assert (name if line.is_ticked else None) == whose
            elif (person := source.people[line.row.name]) in before.became:
                assert (name if line.is_ticked else None) == before.name_of(person)
            elif not unrecorded:
                assert (name, line.is_ticked) == (line.row.name, True)
            if line.is_ticked:
                if name not in had_rows and name not in owners:
                    self.tally.newcomer(name)
                had_rows.add(name)
                self.add_row(line, own, unrecorded, answer)

    def add_row(self, line, own, unrecorded, answer):
        tally, name = self.tally, line.name
        wins, new = tally.wins.get(name, 0), [each for each in own if each not in tally.rounds]
        tally.rounds |= dict.fromkeys(new, tally.people[name])
        on_record = set(tally.rounds_of(name))
        sums = {
            Sum.NEW_ROUNDS_ONLY: wins + len(new),
            Sum.THE_HIGHER: max(wins, len(on_record & set(own)) + unrecorded, len(on_record)),
            Sum.ADD_THEM: wins + len(new) + unrecorded,
        }
        if wins and line.row.totals:
            assert bool(line.sums) == (len(set(sums.values())) > 1)
        tally.wins[name] = sums[answer if line.sums else Sum.ADD_THEM]

    # What other programs do.

    def edit(self, wins, loses_scores):
        """Write the rows anew. The edit before has been seen, so the two are not taken for one."""
        self.note_edit()
        self.before_edit = deepcopy(self.tally) if loses_scores else None
        self.log.write_text("".join(f"{name}, {n}, 0, 0\n" for name, n in wins.items()))

    def rows(self):
        return {name: counts[0] for name, counts in totals(self.log).items()}

    def raise_or_lower(self, _window):
        name = self.somebody()
        wins = self.rng.randrange(self.tally.wins[name] + 3)
        self.edit(self.rows() | {name: wins}, wins < self.tally.wins[name])
        self.tally.wins[name] = wins

    def rename_a_row(self, _window):
        old, new = self.somebody(), self.free_name()
        if new:
            self.edit({new if name == old else name: n for name, n in self.rows().items()}, False)
            self.tally.rename(old, new)

    def delete_a_row(self, _window):
        if len(self.tally.wins) > 2:
            name = self.somebody()
            self.edit({other: n for other, n in self.rows().items() if other != name}, True)
            del self.tally.wins[name]

    def put_an_older_log_back(self, window):
        older, now = self.rng.choice(self.older_logs or [self.rows()]), self.tally.wins
        gone = {n for name, n in now.items() if name not in older}
        # A row that has gone and one that has come with the same totals are `rename_a_row`.
        if gone.isdisjoint(n for name, n in older.items() if name not in now):
            self.edit(older, any(older.get(name, -1) < n for name, n in now.items()))
            self.tally.wins = dict(older)
            if newcomers := sorted(older.keys() - self.tally.people.keys()):
                self.play_once(window, newcomers)

    def copy_of_the_files(self, mark=""):
        folder = self.home / f"copy {next(self.numbers)}"
        copy, _record = (
            write(folder / path.with_stem(path.stem + mark).name, path.read_bytes())
            for path in (self.log, record_of(self.log))
        )
        return copy, deepcopy(self.tally)

    def play_once(self, window, names):
        """The record lists only those who have done something. The tally has no such state."""
        for name in names:
            window.who = sign_in.load_player(name, window.repository).player
            window.person = self.tally.called(name)
            self.play(window)
        self.save(window)

    def sync_takes_a_copy(self, window):
        self.play_once(window, sorted(self.tally.wins.keys() - self.tally.on_record().values()))
        self.copies.append(self.copy_of_the_files())

    def sync_puts_both_files_back(self, _window):
        if self.copies:
            self.note_edit()
            older, tally = self.rng.choice(self.copies)
            conflict = self.copy_of_the_files(" (conflicted copy)")
            self.log.write_bytes(older.read_bytes())
            record_of(self.log).write_bytes(record_of(older).read_bytes())
            self.tally = deepcopy(tally)
            self.check()
            for _ in range(self.rng.randrange(3)):
                self.import_from(*conflict, Sum.NEW_ROUNDS_ONLY)

    def rename_the_log(self, _window):
        self.note_edit()
        self.quit_unsaved(*self.windows)
        self.teacher.close()
        self.log = self.log.rename(self.log.with_name(f"class {next(self.numbers)}.csv"))
        self.teacher = self.computer("teacher")
        for window in self.windows:
            self.reopen(window)
            asked_about = window.repository.save().held_back
            assert {each.id for each in asked_about} == window.waiting.keys()
            self.release(window)

    def check(self):
        assert totals(self.log) == {name: (n, 0, 0) for name, n in self.tally.wins.items()}
        rounds = [(each.id, each.name) for each in recorded(self.log)]
        assert rounds == list(self.tally.on_record().items())
        self.older_logs.append(self.rows())


ACTIONS = {
    Lesson.play: 20,
    Lesson.save: 8,
    Lesson.look: 4,
    Lesson.sign_in: 4,
    Lesson.join_the_class: 1,
    Lesson.answer: 1,
    Lesson.restart: 2,
    Lesson.rename_or_join: 5,
    Lesson.remove: 2,
    Lesson.new_term: 1,
    Lesson.restore: 4,
    Lesson.import_a_copy: 3,
    Lesson.raise_or_lower: 3,
    Lesson.rename_a_row: 2,
    Lesson.delete_a_row: 2,
    Lesson.put_an_older_log_back: 2,
    Lesson.sync_takes_a_copy: 3,
    Lesson.sync_puts_both_files_back: 2,
    Lesson.rename_the_log: 1,
}


@pytest.mark.parametrize("seed", range(LESSONS))
def test_every_round_counts_once_and_for_whoever_played_it(seed, log, open_repository, notices):
    rng = Random(seed)
    lesson = Lesson(rng, log, open_repository)
    for action in rng.choices(list(ACTIONS), list(ACTIONS.values()), k=80):
        window = rng.choice(lesson.windows)
        print(action.__name__, lesson.windows.index(window), lesson.tally.wins)
        action(lesson, window)
        lesson.check()
    for window in lesson.windows:
        lesson.save(window)
    lesson.check()
    lesson.forget_somebody()
    lesson.check()
    expected = ("from last time", "changed from outside")
    assert [each for each in notices if not any(words in each for words in expected)] == []
