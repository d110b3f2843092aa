WRONG = {
    "BestScore": [
        ("wrong watcher.best", ("max(self.best, game.score)", "max(self.best, game.points)")),
        ("present score", ("self.best = game.score", "self.best = 0")),
        ("the highest it has been", ("max(self.best, game.score)", "game.score")),
        ("the highest it has been", ("game.subscribe(self.refresh)", "")),
        ("no () after it", ("subscribe(self.refresh)", "subscribe(self.refresh(game))")),
        ("parameter", ("refresh(self, game)", "refresh(self)")),
    ],
    "pause_button": [
        ("observer changes the game", ("subscribe(refresh)", "subscribe(toggle)")),
        ("callback called at once", ("on_click(toggle)", "on_click(toggle(button))")),
        ("no callback", ("button.on_click(toggle)", "")),
        ("follow the game", ("game.subscribe(refresh)", "")),
        ("right from the start", ("\n    refresh(game)", "")),
        ("game.puase()", ("game.pause()", "game.puase()")),
        ("missing return", ("return button", "")),
    ],
    "Tally": [
        ("whatever the one", ("observer(self)", "if observer(self): break")),
        ("wrong tally.count", ("self.count += amount", "self.count = max(self.count + amount, 0)")),
        ("wrong argument", ("observer(self)", 'observer(__import__("copy").copy(self))')),
        (
            "a method can't unsubscribe",
            (".remove(observer)", " = [one for one in self._observers if one is not observer]"),
        ),
        ("skips an observer", ("list(self._observers)", "self._observers")),
        (
            "After the count has changed",
            ("observer(self)", "self.count -= amount; observer(self); self.count += amount"),
        ),
        ("wrong observers", ("self._observers.remove(observer)", "self._observers.pop()")),
        ("adds to it", ("+= amount", "= amount")),
        ("shared list", ("    self._observers = []", "_observers = []")),
    ],
    "MovePicker": [
        (
            "Keep the order",
            ("[str(move) for move in game.legal_moves()]", "sorted(map(str, game.legal_moves()))"),
        ),
        ("wrong picker.button.disabled", ("not moves", "game.paused or game.won")),
        ("as text", ("str(move)", "move")),
        (
            "whoever changes it",
            ("game.subscribe(self.refresh)", "self.button.on_click(lambda _: self.refresh(game))"),
        ),
        ("first move is chosen", ("self.menu.value = moves[0] if moves else None", "")),
        ("IndexError", (" if moves else None", "")),
        ("disabled just when", ("not moves", "not moves or self.button.disabled")),
        ("the chosen move", ("move(self.menu.value)", "move(self.menu.options[0])")),
    ],
}

RIGHT = {
    "BestScore": [
        """
        class BestScore:
            def __init__(self, game):
                self._scores = [game.score]
                game.subscribe(lambda changed: self._scores.append(changed.score))

            @property
            def best(self):
                return max(self._scores)
        """
    ],
    "pause_button": [
        (
            "if game.paused:\n            game.resume()",
            'if button.description == "Resume":\n            game.resume()',
        ),
        """
        class Pauser(widgets.Button):
            def follow(self, game):
                self.description = ["Pause", "Resume"][game.paused]


        def pause_button(game):
            button = Pauser()
            button.follow(game)
            game.subscribe(button.follow)
            button.on_click(lambda _: game.resume() if game.paused else game.pause())
            return button
        """,
    ],
    "Tally": [
        (
            "self._observers.append(observer)",
            "if observer not in self._observers: self._observers.append(observer)",
        ),
        """
        class Tally:
            count, listeners = 0, ()

            def subscribe(self, listener):
                self.listeners += (listener,)

            def unsubscribe(self, listener):
                self.listeners = tuple(other for other in self.listeners if other != listener)

            def add(self, amount):
                self.count += amount
                for listener in self.listeners:
                    listener(self)
        """,
    ],
    "MovePicker": [
        """
        class MovePicker:
            def __init__(self, game):
                self.menu, self.button = widgets.Dropdown(), widgets.Button()
                self.box = widgets.VBox([self.button, self.menu])

                def update(_):
                    self.menu.options = tuple(map(str, game.legal_moves()))
                    self.button.disabled = len(self.menu.options) == 0
                    if self.menu.options:
                        self.menu.index = 0

                update(game)
                game.subscribe(update)
                self.button.on_click(lambda _: game.move(self.menu.value))
        """
    ],
}
