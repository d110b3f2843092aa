"""The game itself, in plain Python, with nothing about screens or files.

Read it in this order: cards, deck, piles, moves, variant, scoring, rules, layout, turn, game.
The other files are small helpers: look them up when you meet them.
"""
