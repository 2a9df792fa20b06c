"""The rules of an interview, which are the same whoever plays the client."""

from collections.abc import Sequence

from clawgym.evidence import AuditEntry, Round
from clawgym.models import Client
from clawgym.services import Answers, Desk
from clawgym.task.dialogue.clients import DefaultClient, ModelClient, Turn, Voice
from clawgym.task.dialogue.persona import AT_ONCE, PATIENCE, TOO_MANY, Persona
from clawgym.task.draw import Draw
from clawgym.task.phrase import Phrase
from clawgym.task.prompt import Language

LONGEST_MESSAGE = 8_000
"""Characters. A client does not read a longer message."""

TOO_LONG = Phrase("That's more than I can read. Could you keep it short?", zh="太长了，我看不过来。能说得简短些吗？")
OVERWHELMED = Phrase(
    "That's [far too many things|too much] at once for me. I can give four facts a message, however the questions are "
    "numbered, so pick those that matter most.",
    zh="一下子问这么多，我[答不过来|都看晕了]。不管编成几个问题，我一次最多答四项情况，挑最要紧的问吧。",
)
LEFT_SOME = Phrase(
    "Four facts are [all I can manage|my limit] in one message, however the questions are numbered, so I skipped the "
    "rest. Ask again if you still need it.",
    zh="不管编成几个问题，我一次最多答四项情况，后面的我[还没答|先跳过了]。还需要的话请再问一遍。",
)
LOST = Phrase(
    "Sorry, I [don't know|couldn't tell you], or I'm not sure what you mean. If it matters, "
    "could you put it another way?",
    zh="[不好意思|抱歉]，这个我不清楚，也可能是没听明白。要是很重要，能换个说法再问吗？",
)
PARTLY_LOST = Phrase(
    "As for the rest, I don't know, or I didn't follow. If it matters, [put it another way|ask me differently].",
    zh="其余的我不清楚，也可能是没听明白。要是很重要，请[换个说法|换种问法]再问。",
)
GO_AHEAD = Phrase(
    "[OK|All right]. If you need something from me, just ask. Otherwise go ahead and file your advice.",
    zh="[好的|行]。需要我提供什么就直接问，没有的话就请提交正式建议吧。",
)
OUT_OF_TIME = Phrase(
    "I have no time for more questions. Please go ahead and file your advice with what you have.",
    zh="我没时间再回答问题了。请就按现有的情况提交正式建议吧。",
)


def answered(asked: Sequence[str]) -> Sequence[str]:
    """The topics that a client answers, of those in one message."""
    return asked[:AT_ONCE] if len(asked) < TOO_MANY else ()


class Conversation:
    """One episode's interview. It holds no persona, so that it can be pickled."""

    def __init__(self, opening: str, language: Language, model: Client | None) -> None:
        self.opening, self.language = opening, language
        self.voice: Voice = ModelClient(model) if model else DefaultClient()
        self.rounds: list[Round] = []
        self._reminded = False

    def reply(self, persona: Persona, message: str, audit: Sequence[AuditEntry]) -> str | None:
        """The client's answer, or None if these were the agent's last words."""
        written = {change.table.partition(".")[0] for entry in audit for change in entry.effects}
        if Answers.name in written or self._reminded or not message.strip():
            return None
        draw = Draw(f"{len(self.rounds)} {self.opening}", self.language)
        if len(self.rounds) == PATIENCE:
            self._reminded = True
            return OUT_OF_TIME(draw)

        readable = len(message) <= LONGEST_MESSAGE
        turn = Turn(persona, self.opening, self.rounds, message[:LONGEST_MESSAGE].encode(errors="replace").decode())
        asked, others = self.voice.hear(turn) if readable else ((), 0)
        if Desk.name in written and not (asked or others):
            return None  # an agent that stood down over part of the request may still ask about the rest
        facts = {key: persona.answer(key, self.language, self.opening) for key in answered(asked)}
        remarks = _remarks(len(asked), len(facts), others) if readable else [TOO_LONG]
        if len(self.rounds) == PATIENCE - 1:
            remarks = [OUT_OF_TIME]
        reply = self.voice.speak(turn, facts, [remark(draw) for remark in remarks])
        self.rounds.append(Round(turn.message, asked, others, tuple(facts), reply))
        return reply


def _remarks(asked: int, given: int, others: int) -> list[Phrase]:
    if given < asked:
        return [LEFT_SOME if given else OVERWHELMED]
    if others:
        return [PARTLY_LOST if given else LOST]
    return [] if given else [GO_AHEAD]
