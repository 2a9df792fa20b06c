"""Works out which topics a message asks about, with no model.

A clause asks about the topic whose cues cover most of it, where a word that many topics use counts for less. Words
learnt from the hints, examples, descriptions and cues break ties, and decide alone only by a clear margin.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from clawgym.errors import DefinitionError, unknown
from clawgym.task.dialogue.questions import Question, questions_in
from clawgym.task.dialogue.topics import Topics
from clawgym.task.dialogue.words import CLASSES, features, tokens

Term = tuple[str, ...]
_UNKNOWN = ""
_PRONOUNS = frozenset(tokens("it they them those 它 那"))
_OWNERS = frozenset(tokens("your 您 你"))
_INFIXES = frozenset(tokens("the your their any own 了 过 的 个"))
"""Words that may interrupt a term, as in "签过字"."""
_LONGEST_TERM = 10
_FURTHER_WORD = 0.5
"""What each word of a term adds after its first."""
_FROM_CONTEXT = 0.7
_LEARNT = 0.8
_PART_OF_A_CUE = 0.7
"""What is learnt from a word that only a cue has. Alone it never decides."""
_STAYING_ON_TOPIC = 0.4
_MARGIN = 0.1
_CHANGING_TOPIC = 1.5
"""The least weight with which a clause such as "If so, ..." brings up something new."""
_LEAST_WITHOUT_CUE, _MARGIN_WITHOUT_CUE, _SHARE_WITHOUT_CUE = 1.0, 0.5, 0.4


class Heard(NamedTuple):
    asked: tuple[str, ...]
    """The keys of the topics, each once, in the order of asking."""
    other_questions: int


class Listener:
    def __init__(self, topics: Topics) -> None:
        self._cues: list[tuple[str, int]] = []
        """Each cue's topic, and how many parts it has."""
        self._places: dict[Term, list[tuple[int, int]]] = defaultdict(list)
        """The cues that a term is in, each with the number of the part."""
        self._cue_words: dict[str, set[str]] = defaultdict(set)
        self._add_cues(_UNKNOWN, topics.unknown)
        users: dict[str, dict[str, float]] = defaultdict(dict)
        for key, topic in topics.by_key.items():
            self._add_cues(key, topic.cues)
            texts = topic.description, *topic.hints.split(), *topic.examples["en"], *topic.examples["zh"]
            for feature in self._cue_words[key]:
                users[feature][key] = _PART_OF_A_CUE
            for feature in (feature for text in texts for feature in features(tokens(text))):
                users[feature][key] = 1
        for feature in self._cue_words[_UNKNOWN].difference(users):
            users[feature][_UNKNOWN] = 1
        self._learnt = {word: [(key, keys[key] / len(keys)) for key in keys] for word, keys in users.items()}
        self._prefixes = {term[:end] for term in self._places for end in range(1, len(term) + 1)}
        self._weights = {
            term: _length(term) / len({self._cues[cue][0] for cue, _ in places}) ** 0.2
            for term, places in self._places.items()
        }

    def _add_cues(self, key: str, cues: str) -> None:
        for cue in filter(str.strip, cues.split(",")):
            parts = cue.split("+")
            for number, part in enumerate(parts):
                for term in dict.fromkeys(_terms(part, key)):
                    self._places[term].append((len(self._cues), number))
                    self._cue_words[key].update(features(term))
            self._cues.append((key, len(parts)))

    def hear(self, message: str) -> Heard:
        asked: dict[str, None] = {}
        others, last, before = 0, None, ""
        for question in questions_in(message):
            last, before = (last, before) if question.follows_up else (None, "")
            if last and question.illustrates:
                continue
            found = self._topics_of(question, last, tokens(before))
            before = " ".join(question.clauses)
            asked.update(dict.fromkeys(filter(None, found)))
            stands_alone = not question.follows_up or (
                not question.depends and len(features(tokens(" ".join(question.clauses)))) > 2
            )
            others += _UNKNOWN in found or (stands_alone and not found)
            last = found[-1] if found else last
        return Heard(tuple(asked), others)

    def _topics_of(self, question: Question, last: str | None, before: Term) -> list[str]:
        found = []
        context = tokens(question.context)
        for clause in map(tokens, question.clauses):
            cued = self._cued(clause, context)
            if last and self._goes_on_about(last, clause, cued, question.depends):
                found.append(last)
            elif cued := cued or self._cued(clause, before):  # "How many calls, and how long is each?"
                found.append(key := self._strongest(cued, clause + context, last))
                last = key or last
            elif len(question.clauses) > 1 and not question.depends:
                found += self._likeliest(clause)
            before = clause
        if found:
            return found
        for text in question.fallbacks if last is None else ():
            if cued := self._cued(words := tokens(text), ()):
                return [self._strongest(cued, words, None)]
        if last and question.depends:
            return []
        guesses = (self._likeliest(tokens(text)) for text in [" ".join(question.clauses), *question.fallbacks])
        return next(filter(None, guesses), [])

    def _goes_on_about(self, key: str, clause: Term, cued: dict[str, float], depends: bool) -> bool:
        """Whether a clause only asks for more on a topic, as "At what rate?" does after "Any other debts?"."""
        if max(cued.values(), default=0) >= _CHANGING_TOPIC:
            return False
        refers_back = not _PRONOUNS.isdisjoint(clause) and self._likeness(clause)[key] > _PART_OF_A_CUE
        is_bare = _OWNERS.isdisjoint(clause) and self._cue_words[key].issuperset(features(clause))
        return depends or refers_back or is_bare

    def _strongest(self, cued: dict[str, float], words: Term, last: str | None) -> str:
        learnt = self._likeness(words)
        # What the client cannot know about wins a tie: "the insurance rate" is not the loan's.
        learnt[_UNKNOWN] = 1.2
        scores = {key: cued[key] + _LEARNT * learnt[key] + _STAYING_ON_TOPIC * (key == last) for key in cued}
        return _winner(scores, 0, _MARGIN) or _UNKNOWN

    def _likeliest(self, words: Term) -> list[str]:
        # About half of all pairs of Chinese characters straddle two words.
        length = sum(1 if feature.isascii() else 0.5 for feature in features(words))
        key = _winner(self._likeness(words), max(_LEAST_WITHOUT_CUE, _SHARE_WITHOUT_CUE * length), _MARGIN_WITHOUT_CUE)
        return [] if key is None else [key]

    def _likeness(self, words: Term) -> dict[str, float]:
        learnt: dict[str, float] = defaultdict(float)
        for feature in dict.fromkeys(features(words)):
            for key, weight in self._learnt.get(feature, ()):
                learnt[key] += weight
        return learnt

    def _cued(self, words: Term, context: Term) -> dict[str, float]:
        """For each topic, the weight of the words that its cues cover. Context may only complete a cue."""
        hits: dict[int, dict[int, tuple[float, int]]] = defaultdict(dict)
        for start, term in self._terms_in(words):
            hit = self._weights[term], start
            for cue, part in self._places[term]:
                hits[cue][part] = max(hits[cue].get(part, hit), hit)
        for start, term in self._terms_in(context) if hits else ():
            for cue, part in self._places[term]:
                if cue in hits and self._cues[cue][0] != _UNKNOWN:
                    hits[cue].setdefault(part, (_FROM_CONTEXT, -1 - start))
        covered: dict[str, dict[int, float]] = defaultdict(dict)
        for cue, parts in hits.items():
            key, needed = self._cues[cue]
            if len({start for _, start in parts.values()}) == needed:
                for weight, start in parts.values():
                    covered[key][start] = max(weight, covered[key].get(start, 0))
        return {key: sum(weights.values()) for key, weights in covered.items()}

    def _terms_in(self, words: Term) -> Iterator[tuple[int, Term]]:
        for start in range(len(words)):
            term: Term = ()
            for word in words[start : start + _LONGEST_TERM]:
                if (longer := (*term, word)) in self._prefixes:
                    term = longer
                    if term in self._places:
                        yield start, term
                elif not term or word not in _INFIXES:
                    break


def _winner(scores: dict[str, float], least: float, margin: float) -> str | None:
    second, first = [0.0, 0.0, *sorted(scores.values())][-2:]
    return max(scores, key=scores.__getitem__) if first >= max(least, second + margin) else None


def _length(term: Term) -> float:
    words = sum(1 if token.isascii() else 0.5 for token in term)
    return 1 + _FURTHER_WORD * (words - 1)


def _terms(part: str, key: str) -> Iterator[Term]:
    for option in map(str.strip, part.split("/")):
        if option.startswith("~"):
            if option[1:] not in CLASSES:
                raise DefinitionError(unknown(f"word class in the cues of {key!r}:", option[1:], CLASSES))
            yield from _terms(CLASSES[option[1:]], key)
        elif term := tokens(option):
            yield term
        else:
            raise DefinitionError(f"A cue of {key!r} has an alternative without a word: {part!r}.")
