"""Reading what versions 1 and 2 of the game stored. No other code knows their formats.

They kept a history of rounds, a file of a teacher's changes and a file with the class's lock, and
knew a player by name alone. docs/formats.md describes them.
"""
