"""The game itself, in plain Python, with nothing about screens or files.

Read it in this order: cards, deck, piles, moves, scoring, clock, rules, position, layout,
view, game.
"""
