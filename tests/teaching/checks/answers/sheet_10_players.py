WRONG = {
    "suit_move": [
        ("changes the view", ("card = pile.top", "card = pile.top and pile.take(1)[0]")),
        ("skips a pile", (", view.discard_pile]", "]")),
        (
            "wrong order",
            ("*view.table_piles, view.discard_pile", "view.discard_pile, *view.table_piles"),
        ),
        ("misses a move", ("in view.suit_piles", "in view.suit_piles[1:]")),
        ("skips a pile", ("continue", "break")),
        (
            "does not ask the piles",
            (
                "suit_pile.can_take([card])",
                "card.suit == suit_pile.name and card.rank == len(suit_pile) + 1",
            ),
        ),
    ],
    "RepairedPlayer": [
        ("shared data", ("self.draws", "RepairedPlayer.draws")),
        ("misses a suit pile", ("pile.top and target", "pile.top and target.top and target")),
        ("misses a suit pile", ("*view.table_piles,", "*view.table_piles[1:7],")),
        ("gives up too soon", ("self.draws = 0\n            return move", "return move")),
        ("gives up too soon", ("> 25", ">= 25")),
        ("does not give up", ("> 25", "> 26")),
        ("gives up too soon", ("Redeal() if Redeal() in view.legal_moves() else None", "None")),
        ("no redeals left", ("Redeal() in view.legal_moves()", "view.discard_pile.cards")),
        ("not a move", ("return Draw()", "return Draw")),
    ],
    "is_shuttle": [
        (
            "wrong type",
            (
                "return source.face_down == 0 and not target.cards",
                "return int(source.face_down == 0 and not target.cards)",
            ),
        ),
        (
            "calls a good move a shuttle",
            ("move.card != source.face_up[0]", "len(source.face_up) > 1"),
        ),
        (
            "misses a shuttle",
            ("source in view.suit_piles or ", "source not in view.suit_piles and "),
        ),
        ("calls a good move", (" and not target.cards", "")),
        ("calls a good move", ("source.face_down == 0 and ", "")),
        ("calls a good move", (" or source is view.discard_pile", "")),
        ("calls a good move", ("target not in view.table_piles or ", "")),
        ("calls a good move", ("source.face_up[0]", "source.cards[0]")),
    ],
    "SteadyPlayer": [
        ("shuttles", ("is_shuttle(view, move)", "False")),
        ("draws for ever", ("self.draws += 1", "pass")),
        (
            "gives up too soon",
            ("Transfer):\n                self.draws = 0", "Transfer):\n                pass"),
        ),
        ("gives up too soon", ("> 25", "> 20")),
        (
            "misses a move",
            ("is_shuttle(view, move)", "str(move)[:-1].endswith('table')"),
        ),
        ("GreedyPlayer", ("(Player)", "(GreedyPlayer)")),
    ],
    "ChampionPlayer": [
        (
            "uses SmartPlayer",
            """
            import klondike_edu
            INNER = {"best": klondike_edu.SmartPlayer()}
            class ChampionPlayer(GreedyPlayer):
                def choose(self, view):
                    try:
                        return INNER["best"].choose(view)
                    except BaseException:
                        return super().choose(view)
            """,
        ),
        (
            "does not beat GreedyPlayer",
            """
            class ChampionPlayer(GreedyPlayer):
                def choose(self, view):
                    return super().choose(view)
            """,
        ),
        (
            "does not beat GreedyPlayer",
            """
            class ChampionPlayer(GreedyPlayer):
                def choose(self, view):
                    view.table_piles = view.table_piles[1::-1] + view.table_piles[2:]
                    return super().choose(view)
            """,
        ),
        (
            "SmartPlayer",
            """
            from klondike_edu import SmartPlayer

            class ChampionPlayer(Player):
                def choose(self, view):
                    return SmartPlayer().choose(view)
            """,
        ),
        ("goes in circles", ("card.rank == len(view.pile(card.suit)) + 1", "True")),
        ("makes an illegal move", ("target.can_take(run)", "not target.cards")),
    ],
}

RIGHT = {
    "suit_move": [
        """
        def suit_move(view):
            piles = [*view.table_piles, view.discard_pile]
            moves = [Transfer(p.top, s.name) for p in piles if p.top for s in view.suit_piles]
            return next((move for move in moves if view.refusal(move) is None), None)
        """
    ],
    "RepairedPlayer": [
        """
        class RepairedPlayer(Player):
            left = 26

            def choose(self, view):
                moves = view.legal_moves()[::-1]
                cards = [move for move in moves if isinstance(move, Transfer)]
                home = [move for move in cards if not move.target.startswith("table")]
                for move in home + [m for m in cards if m.card == view.discard_pile.top]:
                    self.left = 26
                    return move
                if self.left and Draw() in moves:
                    self.left -= 1
                    return "draw"
                if self.left and Redeal() in moves:
                    return "redeal"
        """
    ],
    "is_shuttle": [
        """
        def is_shuttle(view, move):
            if move in (Draw(), Redeal()) or "table" not in move.target:
                return False
            for pile in view.table_piles:
                if move.card in pile.face_up[1:]:
                    return True
                if pile.cards[:1] == (move.card,) and move.card.rank == 13:
                    return True
            return any(move.card == pile.top for pile in view.suit_piles)
        """
    ],
    "SteadyPlayer": [
        """
        class SteadyPlayer(Player):
            idle = 0

            def choose(self, view):
                moves = [move for move in view.legal_moves() if not is_shuttle(view, move)]
                cards = [move for move in moves if isinstance(move, Transfer)]
                self.idle = 0 if cards else self.idle + (Draw() in moves)
                if moves and self.idle <= 50:
                    return (cards or moves)[-1]
        """
    ],
    "ChampionPlayer": [
        ("free_a_card", "solve"),
        ("uncover_deepest", "hint"),
        ("self.uncover_deepest(view) or ", ""),
        ("self.free_a_card(view) or ", ""),
        """
        class ChampionPlayer(GreedyPlayer):
            def choose(self, view):
                view.table_piles = tuple(sorted(view.table_piles, key=lambda p: -p.face_down))
                return super().choose(view)
        """,
    ],
}
