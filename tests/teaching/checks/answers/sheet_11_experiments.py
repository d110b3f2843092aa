WRONG = {
    "margin_of_error": [
        ("wrong formula", ("1.96", "2")),
        (
            "wrong formula",
            ("(rate * (1 - rate) / games) ** 0.5", "(rate * (1 - rate)) ** 0.5 / games"),
        ),
        ("wrong formula", ("rate * (1 - rate)", "rate * rate")),
        ("ZeroDivisionError", ("games < 1", "games < 0")),
        ("no ValueError", ("games < 1", "games == 0")),
    ],
    "count_upsets": [
        ("wrong type", ("return only_first, only_second", "return [only_first, only_second]")),
        (
            "changes the second",
            (
                "deal in second and first[deal] != second[deal]",
                "first[deal] != second.setdefault(deal, first[deal])",
            ),
        ),
        ("miscounts", ("return only_first, only_second", "return only_second, only_first")),
        ("miscounts", (" and first[deal] != second[deal]", "")),
        (
            "counts an unpaired deal",
            ("deal in second and first[deal] != second[deal]", "first[deal] != second.get(deal)"),
        ),
        (
            "pairs by order",
            """
            def count_upsets(first, second):
                pairs = list(zip(first.values(), second.values()))
                return pairs.count((True, False)), pairs.count((False, True))
            """,
        ),
    ],
    "fewest_redeals": [
        ("skips 0", ("return redeals", "return redeals or None")),
        (
            "uses simulate",
            """
            import klondike_edu as kit
            def fewest_redeals(player_class, deal, most):
                for n in range(most + 1):
                    if kit.simulate(player_class(), [deal], Rules(redeals=n)).records[0].won:
                        return n
            """,
        ),
        ("wrong numbers", ("most + 1", "most")),
        ("shows the game", ("game.view()", "game")),
        ("wrong numbers", ("range(most + 1)", "range(1, most + 1)")),
        ("wrong numbers", ("most + 1", "most + 2")),
        ("ignores player_class", ("player_class()", "GreedyPlayer()")),
        (
            "reuses the player",
            (
                "    for redeals in",
                "    one = player_class()\n    player_class = lambda: one\n    for redeals in",
            ),
        ),
    ],
    "can_win": [
        (
            "can be won",
            (
                "    if seen is None:\n        seen = set()\n    if game.won:",
                "    seen = vars(can_win).setdefault('seen', set())\n"
                "    if game.won:\n        seen.clear()",
            ),
        ),
        (
            "uses solve",
            """
            def can_win(game):
                from klondike_edu import solve as think
                return bool(think(game))
            """,
        ),
        ("The second answer differs", ("seen=None", "seen=set()")),
        ("changes the game", ("game.undo()", "found or game.undo()")),
        ("misses a win", ("if found:\n            return True", "return found")),
        ("RecursionError", ("can_win(game, seen)", "can_win(game)")),
    ],
    "shortest_win": [
        ("misses a win", ("            return line", "            return line or None")),
        ("illegal line", ("    while lines:", "    game.restart()\n    while lines:")),
        ("not the shortest", ("lines.pop(0)", "lines.pop()")),
        ("claims a win", ("return None", "return []")),
        ("changes the game", ("won = game.won", "if won := game.won:\n            return line")),
        ("not a list", ("return line", "return len(line)")),
        ("does not win", ("return line", "return line[:-1]")),
    ],
}

RIGHT = {
    "margin_of_error": [
        """
        import math

        def margin_of_error(wins, games):
            if games <= 0:
                raise ValueError("no games")
            return 1.96 * math.sqrt(wins * (games - wins) / games**3)
        """
    ],
    "count_upsets": [
        """
        def count_upsets(a, b):
            both = a.keys() & b.keys()
            return sum(a[d] > b[d] for d in both), sum(a[d] < b[d] for d in both)
        """
    ],
    "fewest_redeals": [
        """
        def wins(player, game):
            while move := player.choose(game.view()):
                game.move(move)
            return game.won

        def fewest_redeals(kind, deal, most):
            enough = [n for n in range(most + 1) if wins(kind(), Game(deal, Rules(redeals=n)))]
            return min(enough, default=None)
        """
    ],
    "can_win": [
        """
        def can_win(game):
            return shortest_win(game) is not None
        """
    ],
    "shortest_win": [
        """
        def shortest_win(game):
            lines = {game.position(): []}
            queue = [game.position()]
            for position in queue:
                copy = Game.from_position(position, game.rules)
                if copy.won:
                    return lines[position]
                for move in copy.legal_moves():
                    copy.move(move)
                    if copy.position() not in lines:
                        lines[copy.position()] = lines[position] + [str(move)]
                        queue.append(copy.position())
                    copy.undo()
        """
    ],
}
