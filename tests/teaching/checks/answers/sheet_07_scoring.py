WRONG = {
    "ThriftyScoring": [
        ("wrong type", ("return 10", "return 10.0")),
        ("wrong total", ("return -5", "return -5 * (game.redeals_used + 1)")),
        ("leaves a suit pile", ("return -10", "return 0")),
        ("is a draw", ("return -1\n", "return -game.rules.draw\n")),
        ("is a redeal", ("return -5", "return -1")),
        ("points gives no number", ("return 0", "")),
        (
            "only goes to a table pile",
            ("turn.target is game.deck_pile", "turn.source is game.discard_pile"),
        ),
        (
            "goes to a suit pile",
            ("turn.target in game.suit_piles", "turn.target is game.suit_piles"),
        ),
    ],
    "FairScoring": [
        ("a move that leaves a suit pile", ("return points", "return max(points, -game.points)")),
        (
            "a move that goes to a suit pile",
            (
                "if turn.turned_up",
                "if turn.turned_up or (turn.source in game.table_piles and not turn.source.cards)",
            ),
        ),
        (
            "score asks game.score",
            ("return points", "return points\n    def score(self, game): return game.score"),
        ),
        (
            "goes to a suit pile and turns up a card",
            ("if turn.turned_up", "if not points and turn.turned_up"),
        ),
        ("leaves a suit pile", ("points -= 5", "pass")),
        ("leaves a suit pile", ("return points", "return max(points, 0)")),
        (
            "keeps its own total",
            (
                "return points",
                "self.total += points\n        return points\n"
                "    total = 0\n    def score(self, game): return self.total",
            ),
        ),
    ],
    "Countdown": [
        (
            "wrong timer.left",
            (
                "return max(self._end - self._now(), 0)",
                "return round(max(self._end - self._now(), 0), 2)",
            ),
        ),
        (
            "a question changes something",
            (
                "return self.left == 0",
                'self.over = vars(self).get("over") or self.left == 0\n        return self.over',
            ),
        ),
        ("now or now()", ("self._now = now", "self._now = now()")),
        ("now or now()", ("= now() + seconds", "= now + seconds")),
        ("worked out from", ("self._end = self._now() + self.left +", "self.left +=")),
        ("never below 0", ("max(self._end - self._now(), 0)", "self._end - self._now()")),
        ("timer.add(10)", ("self._now() + self.left + seconds", "self._end + seconds")),
        ("fake.seconds = 1000", ("now() + seconds", "seconds")),
        (
            "Don't round",
            ("max(self._end - self._now(), 0)", "int(max(self._end - self._now(), 0))"),
        ),
        ("has 0 seconds left", ("self.left == 0", "self._now() > self._end")),
        ("not callable", ("self._now = now", "self._now = now()")),
        ("@property", ("@property", "")),
    ],
    "MoveTax": [
        (
            "wrong with BonusScoring(4)",
            (
                "self.scoring.points(turn, game)",
                '__import__("klondike_edu").StandardScoring().points(turn, game)',
            ),
        ),
        ("TypeError", ("self.scoring = scoring", "self.scoring = type(scoring)()")),
        ("score asks game.score", ("self.scoring.score(game)", "game.score")),
        ("the tax so far", ("self.scoring.score(game)", "game.points")),
        ("the tax so far", (" * game.move_count", "")),
        ("the tax so far", ("self.scoring.points(turn, game)", "0")),
        (
            "the tax so far",
            ("self.scoring.points(turn, game)", "self.scoring.points(turn, game) - self.tax"),
        ),
        ("the tax so far", ("self.scoring = scoring", "self.scoring = FairScoring()")),
    ],
}

RIGHT = {
    "ThriftyScoring": [
        """
        class ThriftyScoring(Scoring):
            def points(self, turn, game):
                climb = (turn.target in game.suit_piles) - (turn.source in game.suit_piles)
                return {"draw": -1, "redeal": -5}.get(str(turn.move), 10 * climb)
        """
    ],
    "FairScoring": [
        """
        class FairScoring(Scoring):
            def points(self, turn, game):
                return 3 * turn.turned_up + 5 * (
                    (turn.target in game.suit_piles) - (turn.source in game.suit_piles)
                )
        """
    ],
    "Countdown": [
        ("return self.left == 0", "return not self.left"),
        """
        class Countdown:
            def __init__(self, seconds, now):
                self.clock, self.started, self.allowed = now, now(), seconds

            @property
            def expired(self):
                return self.clock() - self.started >= self.allowed

            @property
            def left(self):
                return 0.0 if self.expired else self.allowed - (self.clock() - self.started)

            def add(self, seconds):
                self.allowed, self.started = self.left + seconds, self.clock()
        """,
    ],
    "MoveTax": [
        """
        class MoveTax(Scoring):
            def __init__(self, inner, cost):
                super().__init__()
                self._inner, self._cost = inner, cost

            def points(self, *arguments):
                return self._inner.points(*arguments)

            def score(self, game):
                return self._inner.score(game) - sum(self._cost for _ in game.history)
        """
    ],
}
