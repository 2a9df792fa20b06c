"""Finds the questions in a message, among greetings, recaps, reasons and examples."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from clawgym.services.search import normal


class Question(NamedTuple):
    clauses: list[str]
    """Each may ask for one thing."""
    context: str
    """Labels and lead-ins. They say what a clause is about, and ask for nothing."""
    fallbacks: list[str]
    """Where to look, in order, if the clauses name nothing: "You mentioned a fee. How much is it?"."""
    follows_up: bool
    """Whether it comes after another question on its line."""
    illustrates: bool
    depends: bool
    """Whether it leans on the question before: "If so, how much?"."""


_MARKUP = re.compile(r"[*_`#>|\"“”]+")
_BULLET = re.compile(
    r"\s*[*_#]*\s*(?:[-*+•·–—]\s|[-•·]|\(?(?:q?\d{1,2}|[a-h](?=\))|[一二三四五六七八九十])[.)、:](?!\d))\s*"
)
_ABBREVIATION = re.compile(r"\b(e\.g|i\.e|vs|etc|approx|incl|no(?=\. of))\.")
_SENTENCE = re.compile(r"(?:[^.?!。;]|\.(?=\S))+[.?!。;]*")
_ASIDE = re.compile(r"\(([^()]*)\)")
_EXAMPLE = (
    r"(?:\b(?:e\.g|i\.e|such as|for example|for instance|in other words|i mean)\b|比如|例如|譬如|也就是|换句话说)"
)
_EXAMPLES = re.compile(rf"{_EXAMPLE}|[,—–] ?(?:like|say|that is|meaning|including)\b|,(?:像|即|包括)")
_ILLUSTRATES = re.compile(rf"{_EXAMPLE}|(?:or|like|say|that is)\b|还是|或者")
_DEPENDS = re.compile(
    r"(?:and )?if (?:so|yes|not|any|there|you (?:do|have|did)|it)\b|如果?(?:有|是)|若(?:有|是)|有的话|届时|到时"
)
_REASON = re.compile(
    r"(?<=.)(?:\b(?:so (?:that|i|we)\b|because|in order to|(?:since|as) (?:it|this|that)\b|to help me)"
    r"|, which (?:will|would|aff|det)"
    r"|以便|因为|好让|,(?:这样|这会|这将|这关系|这决定|这直接|我好|我来|我才|方便我|用来|用于))"
    r".*?(?=, ?(?:what|how|(?:could|can|do|did|are|have) you|please|请|您)|$)"
)
_PARTS = re.compile(r",(?!\d{3})|:|—+|–| - ")
_ITEMS = re.compile(
    r"\b(?:and|as well as|along with|plus|or(?= any| other| have| do you| did you| some))\b|&|、|以及|和|及|跟"
)
_AUXILIARY = r"(?:is|are|was|were|do|does|did|have|has|can|could|would|will|should|may|must)(?:n't)?"
_OPENER = r"\s*(?:(?:and|also|so|but|then|now|just|roughly|about|approximately|exactly|first|finally|lastly) )*"
_ASKS = re.compile(
    rf"^{_OPENER}(?:{_AUXILIARY}|any|when(?= {_AUXILIARY})|where|who|why)\b|\b(?:what|which|how|whether)\b"
    r"|多少|多久|多长|多大|多高|多快|几|吗|呢|什么|哪|是否|有没有|有无|还是|怎么|怎样|如何|啥|能否|何时"
    r"|多宽|多厚|多远|多重|谁|(.)不\1|没有\?"
)
_BARE_QUESTION = re.compile(
    rf"^{_OPENER}(?:(?:what|which|when|where|who)(?:'s|(?: \w+){{0,3}} {_AUXILIARY})|how (?:much|many|long|"
    rf"{_AUXILIARY})"
    rf"|{_AUXILIARY} (?:you|your|there|the|it|they))\b|(?:吗|呢|多少[\w]?|多久|是什么|几[\w]{{1,2}})[。;]?$"
    r"|^[^这我]*(?:是否|有没有|多少|还是|哪)[^。!]*$"
)
_REQUEST = re.compile(
    r"\b(?:(?:tell|give|send|show|remind|read) me|let me (?:know|have|see|hear)|(?:walk|talk) me through|fill me in"
    r"|(?:could|can|would) you"
    r"|(?:please|kindly)(?! (?:note|don't|do not|bear|be|wait|hold|feel|rest|keep|remember|avoid|ignore|accept))"
    r"|(?:would help|gaps|questions?|missing|needed|to confirm)(?=: ?\S)"
    r"|(?:i'm|i am) (?:interested|keen|after)|question (?:is|concerns)"
    r"|(?:i|we)(?:'ll|'d| will| would| also| still| just| do| first)* (?:need|lack|require|(?:like|love|want|have) to "
    r"(?:know|confirm|check|understand|ask|hear|clarify|see))|i'd (?:also )?(?:like|appreciate)|i'm (?:curious|"
    r"wondering|missing)"
    r"|i wonder|i don't need.*, (?:just|only)"
    r"|(?:help|helps|helpful|useful|good) to (?:know|have|understand|hear|see)|thing i need)\b"
    r"|(?:^|[,:] )(?:(?:now|next|just|also|and|then) )?(?:share|provide|confirm|describe|specify|list|state|clarify"
    r"|send|name|say|check|look|read|dig|pull|find|add|count|estimate|quote|outline|break|give|supply|drop)"
    r" (?:me|the|your|how|what|whether|if|out|up|down|its?|each|any|both|an?|last|this)\b"
    r"|(?<![申聘邀])请(?!假|注意|放心|稍|不要|勿|先不|别)|麻烦|烦请|劳驾|劳烦|告诉我|告知|说说|讲讲|聊聊|发我|给我"
    r"|(?<![我来])(?:说|讲|报|查|问|列|提供|确认|介绍|描述|补充)一?下|[报给说]个"
    r"|(?:想|需要|还需|要|得)(?:再|先|跟您|向您|和您)*(?:知道|了解|确认|问|核实)"
    r"|需要您(?!自己)|我需要|我要的是|还需要|还缺|还差"
)
_VAGUE = re.compile(
    r"\b(?:few|some|several|more|couple(?: of)?|these|following|two|three|four|five|one|additional)(?: \w+){0,2} "
    r"(?:details?|questions?|things?|information|info|facts?|points?|items?|inputs?|figures|numbers|context|gaps"
    r"|measurements|blanks|unknowns|queries|basics)\b"
    r"|\bthe following\b|^questions?\b|\bwhat i (?:still )?need|\bstill (?:needed|missing)"
    r"|(?:几|一些|以下|下面|如下|两|三|四|更多)[个点项件条]?.{0,4}(?:问题|信息|情况|细节|数据|事|资料|数(?=:))|以下|"
    r"[几两三四]点|待确认"
)
_RECAP = re.compile(
    r"so far|recap|summar|noted|you(?:'ve| have)? (?:told|said|mentioned)|what i (?:have|know|understand)|next steps"
    r"|(?:factors|recommendations?|advice|options|assumptions|(?:my|the) plan|steps|approach|method|weigh(?: up)?"
    r"|consider|in mind|to note|建议|因素|假设|结论|步骤|思路|注意事项):?$"
    r"|i(?:'ll| will) (?!(?:also |still )?need)|已知|总结|小结|记下|记录|汇总|了解到|掌握|梳理|我会|我将"
)
_COURTESY = re.compile(
    r"make sense|(?:that|this) (?:sound (?:good|ok|right|fair)|(?:ok|okay|alright) with you)"
    r"|(?:^|there )anything else(?:\?| i\b| you(?:'d| would| want| need)| to add)|(?:any|other|further|more) questions"
    r"|(?:shall|may) i (?!(?:\w+ )?(?:ask|have|know|check|confirm|get|assume|use|put))|ready for me"
    r"|(?:like|want) me to (?!use|assume|aim|plan)|how are you(?: doing| today)?\?|can i help|(?:ok|okay|alright) if i"
    r"|还有(?:什么|其他|别的)(?:问题|疑问|需要|要补充|想)|需要我|要我|请随时|随时告诉|有.{0,3}疑问"
)
_VALUE = re.compile(r": ?(?:about|around|roughly|约|大约|大概|每.)? ?[~$¥€£]?\d")
_BARE_ITEM = re.compile(r"(?!.*(?:\d%|\d{3}))[^:.。!$¥]{,60}")
_ALTERNATIVE = re.compile(r" *(?:or (?!any|other)|还是|或)")
_REFERS_BACK = re.compile(r"\b(?:its?|them|their|that|those|how|when)\b|多|几|它|具体|最[近新]")
_LEAD_IN = re.compile(
    rf"{_OPENER}(?:(?:if|given|assuming|since|because|before|after|once|while|although|apart|aside|besides|other than"
    r"|excluding|not|rather|without|regarding|as for|based|to|of|out of|for|on|in|at|with|when you|i|we|it|this|"
    r"that|you)\b"
    r"|如果|假如|要是|若|除了|除去|不算|不含|不包括|关于|至于|考虑到|为了|根据|按|我|这|而不是|不是)"
)


def questions_in(message: str) -> Iterator[Question]:
    text = normal(message).lower().replace("’", "'")
    text = _ABBREVIATION.sub(lambda match: match[1], text)
    listing_requests: bool | None = None  # until a header says, an item asks only if it is a bare name
    heading = ""
    lines = [line for line in text.splitlines() if line.strip()]
    bullets = [_BULLET.match(line) for line in lines]
    for line, bullet, next_bullet in zip(lines, bullets, [*bullets[1:], None], strict=False):
        line = _MARKUP.sub("", line[bullet.end() :] if bullet else line).strip()
        introduces = line.endswith(":") or bool(next_bullet and not bullet)
        wanted = _BARE_ITEM.fullmatch(line) if listing_requests is None else listing_requests
        is_request = bool(bullet and wanted) and "?" not in line and not _VALUE.search(line)
        questions = list(_on_line(line, is_request and not introduces, heading))
        yield from questions
        listing_requests = True if bullet and questions else listing_requests
        heading = line if len(line) < 40 and not line.endswith(("?", ".", "。")) and not is_request else ""
        if introduces and (sentences := _SENTENCE.findall(line)):
            last = sentences[-1]
            if _REQUEST.search(last) or _VAGUE.search(last) or _RECAP.search(last):
                listing_requests = _asks_for_list(last)
            elif not bullet and len(line) > 40:
                listing_requests = _asks_for_list(line)
        elif not bullet and (_VAGUE.search(line) or _RECAP.search(line)):
            listing_requests = _asks_for_list(line)


def _asks_for_list(header: str) -> bool:
    return bool(_REQUEST.search(header) or (_VAGUE.search(header) and not _RECAP.search(header)))


def _on_line(line: str, is_request: bool, before: str) -> Iterator[Question]:
    asides = " ".join(_ASIDE.findall(line))
    outside = _ASIDE.sub(" ", line)
    if "?" in asides and "?" not in outside and not is_request and not _REQUEST.search(outside):
        outside = line.replace("(", ". ").replace(")", " ")
    follows_up = False
    for sentence in map(str.strip, _SENTENCE.findall(outside)):
        direct = "?" in sentence
        request = _REQUEST.search(sentence)
        if _COURTESY.search(sentence) or not (direct or request or is_request or _BARE_QUESTION.search(sentence)):
            before = sentence
            continue
        if sentence.endswith(":") and not _ASKS.search(_PARTS.split(sentence)[-2].replace("could you", "")):
            continue  # it introduces a list
        if vague := _VAGUE.search(sentence):
            # "I need a few details" asks for nothing, unless they follow.
            rest = re.split(r"[:—–]|,(?=.*\?)", sentence[vague.end() :], maxsplit=1)[1:]
            if rest and rest[0].strip():
                sentence, is_request = rest[0], not direct
            elif not direct or request:
                continue
        illustrates, depends = bool(_ILLUSTRATES.match(sentence)), bool(_DEPENDS.match(sentence))
        core = _REASON.sub("", sentence)
        asked, *examples = [part for part in _EXAMPLES.split(core) if part.strip(" ,")] or [""]
        clauses, context = _clauses(asked, is_request)
        label = before if len(before) < 40 and not before.endswith((".", "。", "!")) else ""
        fallbacks = [" ".join([label, context, *clauses]), " ".join([*clauses, *examples, asides])]
        fallbacks += [f"{before} {asked}"] if direct or _REFERS_BACK.search(asked) else []
        if any(character.isalpha() for character in sentence):
            yield Question(clauses, f"{label} {context}", fallbacks, follows_up, illustrates, depends)
            follows_up, is_request, before = (
                True,
                sentence.endswith(";") and not direct and bool(request or is_request),
                "",
            )


def _clauses(sentence: str, is_request: bool) -> tuple[list[str], str]:
    """The parts that ask, and the rest."""
    parts = [part for part in _PARTS.split(sentence) if part.strip(" ?.。")]
    marked = [bool(_ASKS.search(part) or _REQUEST.search(part)) for part in parts]
    asking = is_request or not any(marked)
    clauses: list[str] = []
    context = []
    for part, is_marked in zip(parts, marked, strict=True):
        asking = asking or is_marked
        if clauses and _ALTERNATIVE.match(part):
            clauses[-1] += f" {part}"
        elif is_marked or (asking and (len(parts) == 1 or not _LEAD_IN.match(part))):
            clauses += [part] if "between" in part else _ITEMS.split(part)
        else:
            context.append(part)
    return [clause for clause in clauses if clause.strip()], " ".join(context)
