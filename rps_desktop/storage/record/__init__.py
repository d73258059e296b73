"""The record: one SQLite file beside the log, with its players, rounds, challenge and lock."""
