"""How often tells and Mind Reader's reasons are given, to people and to random players."""

import argparse
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean, median
from time import process_time
from timeit import repeat

from rps_desktop.engine import CLASSIC, LIZARD_SPOCK, Move, create_opponent
from rps_desktop.engine.patterns import turn_after
from rps_desktop.engine.rounds import Round
from rps_desktop.engine.tells import find_tells
from rps_desktop.engine.together import OPPONENTS_SHOWN, ROUNDS_EACH, put_together
from tests.benchmarks.people import files_in, read_games

SHOWN_AFTER = 100
PUPILS = 30


def random_rounds(rules, count, rng):
    return [Round(rules, "random", *rng.choices(rules.moves, k=2)) for _ in range(count)]


def holds_later(pattern, rounds):
    """Whether the rounds after the tell was shown lean the same way from one in three."""
    turns = [turn_after(rounds[:n], rounds[n]) for n in range(SHOWN_AFTER, len(rounds))]
    hits = [turn.thrown in turn.patterns[pattern] for turn in turns if pattern in turn.patterns]
    lead = 3 * sum(hits) - len(hits)
    return lead < 0 if pattern.is_avoidance else lead > 0


def report_tells(people):
    listed = [find_tells(each[:SHOWN_AFTER]) for each in people]
    print(f"People shown a tell, kept or broken: {sum(map(bool, listed))} of {len(people)}")
    shown = [[tell for tell in tells if not tell.is_broken] for tells in listed]
    found = list(zip(shown, people, strict=True))
    held = [holds_later(tells[0].pattern, rounds) for tells, rounds in found if tells]
    print(f"People shown one that they keep: {len(held)} of {len(people)}")
    print(f"Their first tell holds later: {sum(held)} of {len(held)}, {fmean(held):.0%}")


def lesson_of(moves, rng):
    """Fifty of these moves against the real Random, then the next fifty against Mind Reader.

    A recorded person faced another program, and cannot answer what these two throw.
    """
    rounds = []
    for key in OPPONENTS_SHOWN:
        opponent = create_opponent(key, CLASSIC, Random(rng.random()))
        for move in moves[len(rounds) :][:ROUNDS_EACH]:
            rounds.append(Round(CLASSIC, key, move, opponent.choose()))
            opponent.observe(rounds[-1].other, move)
    return rounds


def as_recorded(rounds):
    """A person's first fifty rounds, with the program's own moves, as if it had been Random."""
    return rounds[:ROUNDS_EACH]


def report_classes(label, classes):
    """In how many classes Together finds more than luck, and under which of its four verdicts."""
    pictures = [put_together(pupils) for pupils in classes]
    found = sum(picture.stands_out for picture in pictures)
    print(f"Classes of {label} that stand out: {found} of {len(pictures)}")
    print(f"  shares: {sum(picture.shares_stand_out for picture in pictures)}")
    headcounts = {
        f"lead against {key}": [picture.leads_outside(key) for picture in pictures]
        for key in OPPONENTS_SHOWN
    } | {"tells": [picture.with_tell for picture in pictures]}
    for name, counts in headcounts.items():
        pupils, total = sum(each.number for each in counts), sum(each.total for each in counts)
        if total:
            found = sum(each.stands_out for each in counts)
            print(f"  {name}: {found}, with {pupils} of {total} pupils, {pupils / total:.1%}")


def report_hammering(classes, rng):
    """What one more pupil does to the shares, with Rock in every round that counts."""
    hammerer = lesson_of([Move.ROCK] * 400, rng)
    shifts = [
        put_together([*pupils, hammerer]).shares[Move.ROCK] - put_together(pupils).shares[Move.ROCK]
        for pupils in classes
    ]
    print(f"A pupil with 400 Rocks adds to Rock's share at most {100 * max(shifts):.1f} points")


def report_together(people, rng):
    classes = [people[at : at + PUPILS] for at in range(0, len(people) - PUPILS + 1, PUPILS)]
    report_classes("people as recorded", [map(as_recorded, pupils) for pupils in classes])
    replayed = [[lesson_of([r.own for r in each], rng) for each in pupils] for pupils in classes]
    report_classes("people replayed", replayed)
    report_hammering(replayed, rng)
    throws = partial(rng.choices, CLASSIC.moves, k=2 * ROUNDS_EACH)
    report_classes("dice", ([lesson_of(throws(), rng) for _ in range(PUPILS)] for _ in range(200)))


def report_false_tells(rules, length, players, rng):
    shown = fmean(bool(find_tells(random_rounds(rules, length, rng))) for _ in range(players))
    print(f"Random players shown a tell, {rules.key}, {length} rounds: {shown:.1%}", flush=True)


def report_reasons(label, games):
    """Seat Mind Reader where the program sat, and sort what it would have said."""
    said = {"a pattern": [], "a hunch": [], "at random": []}
    for seed, rounds in enumerate(games):
        reader = create_opponent("mind-reader", CLASSIC, Random(seed))
        for played in rounds:
            reader.choose()
            reading = reader.reading()
            kind = (
                "a pattern"
                if reading.tell or reading.run
                else "a hunch"
                if reading.expected
                else "at random"
            )
            said[kind].append(reading.expected is played.own)
            reader.observe(played.other, played.own)
    total = sum(map(len, games))
    shares = (
        f"{kind} {len(hits) / total:.0%} (right {fmean(hits):.0%})" for kind, hits in said.items()
    )
    print(f"Mind Reader on {label}:", ", ".join(shares), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder of recorded games")
    parser.add_argument("--tuning", action="store_true", help="use the odd-numbered games")
    parser.add_argument("--players", type=int, default=3000, help="random players in each row")
    args, rng = parser.parse_args(), Random(1)
    people = [
        [Round(CLASSIC, "random", persons, programs) for programs, persons in game]
        for game in read_games(files_in(args.folder)[0], held_out=not args.tuning)
    ]
    report_tells(people)
    report_together(people, Random(1))
    report_reasons("people", people)
    report_reasons("random players", [random_rounds(CLASSIC, 300, rng) for _ in range(100)])
    for rules in (CLASSIC, LIZARD_SPOCK):
        for length in (30, SHOWN_AFTER, 200):
            report_false_tells(rules, length, args.players, rng)
    for label, rounds in {
        "Classic": [played for game in people for played in game][:10_000],
        "Lizard-Spock": random_rounds(LIZARD_SPOCK, 10_000, rng),
    }.items():
        took = 1000 * median(repeat(partial(find_tells, rounds), timer=process_time, number=1))
        print(f"find_tells on 10,000 rounds, {label}: {took:.1f} ms")


if __name__ == "__main__":
    main()
