"""What a run has to tell the instructor."""


class Remarks:
    """Sentences, each said once. Those that fit several people are followed by them all."""

    def __init__(self) -> None:
        self._about: dict[str, list[str]] = {}
        self.has_failure = False

    def add(self, *sentences: str) -> None:
        self._about |= {sentence: [] for sentence in sentences}

    def name(self, case: str, who: object) -> None:
        self._about.setdefault(case, []).append(str(who))

    def fail(self, sentence: str) -> None:
        self.add(sentence)
        self.has_failure = True

    def lines(self) -> list[str]:
        return [f"{case}: {'; '.join(who)}." if who else case for case, who in self._about.items()]
