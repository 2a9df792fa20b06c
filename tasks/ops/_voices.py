"""Keeps different people from saying the same thing word for word."""

from clawgym.task import Draw, Phrase

TRIES = 6


class Voices:
    """Draws from phrases, passing over what has been said already while another wording is easy to find."""

    def __init__(self, draw: Draw) -> None:
        self.draw, self.said = draw, set[str]()

    def __call__(self, phrase: Phrase, /, **slots: object) -> str:
        for _ in range(TRIES):
            if (words := phrase(self.draw, **slots)) not in self.said:
                break
        self.said.add(words)
        return words
