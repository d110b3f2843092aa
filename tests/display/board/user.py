"""The board without a browser: requests go in as the page would send them, and scenes come out."""

import json
import os
from pathlib import Path
from types import SimpleNamespace

from klondike_edu import Game, Rules, TablePile, play

PUZZLE = "deck: 2C 3C\ntable1: [KD] 9S 8H\ntable2: TD\ntable3: [QD] AH\ntable4: 9C"


class Prints(TablePile):
    def refusal(self, cards):
        print("top is", self.top)


class User:
    def __init__(self, *args, **keywords):
        self.board = play(*args, **keywords)
        self.table = next(part for part in self.parts() if hasattr(part, "scene"))

    @property
    def game(self):
        return self.board.game

    @property
    def scene(self):
        return json.loads(self.table.scene)

    @property
    def message(self):
        return self.scene["message"]

    def figure(self, name):
        return self.scene["html"]["figures"].split(f"{name}<b>")[1].split("<")[0]

    def parts(self, widget=None):
        for child in getattr(widget or self.board, "children", ()):
            yield child
            yield from self.parts(child)

    def control(self, label):
        if f"<button>{label}</button>" in self.scene["html"]["offers"]:
            return SimpleNamespace(click=lambda: self.send("offer", label=label))
        found = [part for part in self.parts() if getattr(part, "description", "") == label]
        return found[0] if found else None

    def click(self, *labels):
        for label in labels:
            self.control(label).click()

    def choose(self, label, value):
        if not self.control(label):
            self.click("Settings")
        self.control(label).value = value

    def send(self, action, **details):
        request = {"do": action, "revision": self.scene["revision"], "view": "a", "number": 1}
        self.table._handle_custom_msg(request | details, [])

    def drag(self, card, source, target, **details):
        self.send("move", card=card, to=target, **{"from": source}, **details)

    def watch(self):
        while "step" in (self.scene["timer"] or ()):
            self.send("step")

    def win(self, line):
        for move in line[self.game.move_count :]:
            self.game.move(move)
        self.send("look")


def puzzle(position=PUZZLE, **rules):
    return User(Game.from_position(position, Rules(**rules)))


def unfinished():
    """The files of the unfinished games."""
    return list(Path(os.environ["KLONDIKE_EDU_HOME"]).glob("last-game*.json"))
