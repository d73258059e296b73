"""The Bluffer, whose secret rules are the challenge.

It calls a move and pulls a face. Then it plays what it called, what beats that, or what loses to
that. `rules` has the rules that can decide which, `reasoning` what a careful player can work out,
`puzzles` the rules of each day, and `game` a try in progress.
"""
