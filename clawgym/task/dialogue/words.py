"""Text as comparable tokens: English stems and Chinese characters."""

import re
from functools import lru_cache

CLASSES = {
    "amount": "how much/amount/size/how big/how large/sum/total/figure/多少/金额/数额/多大/总额",
    "big": "big/large/major/significant/substantial/sizeable/one off/one time/大额/大笔/大的/较大/重大/大项/一次性",
    "budget": "budget/afford/funding/price range/spending limit/预算/经费/承受得起/负担得起/心理价位/多少钱以内",
    "count": "how many/number/count/total/多少/几/数量/个数/总数/数目",
    "due": "deadline/timeline/timeframe/time frame/time limit/due date/by when/cut off date/time pressure/hurry/urgent"
    "/how soon do you need/截止/最晚/最迟/时限/急不急/着急/赶时间/时间要求/时间限制/时间节点",
    "not": "not/never/no/none/without/isn't/aren't/wasn't/weren't/haven't/hasn't/don't/didn't/can't/cannot/没/不/未",
    "other": "other/else/besides/apart from/aside from/other than/beyond/on top of/in addition/only/sole/其他/其它/别的"
    "/另外/除了/以外/之外/唯一",
    "each": "each/every/per/single/one/individual/apiece/每/单/一台/一个/各",
    "grow": "grow/growth/grew/increase/rise/rising/go up/climb/expand/trend/ramp/增/涨/上升/提升/扩大"
    "/pick up/scale up/uplift/翻倍/翻番",
    "left": "left/remain/how many more/how much longer/still/outstanding/to go/to run/until/rest of/剩/还有/还要"
    "/还需/还得/尚/余下",
    "limit": "limit/cap/maximum/max/ceiling/at most/up to/threshold/exceed/上限/最多/最高/最大/限制/限额/超过/极限",
    "monthly": "monthly/a month/per month/each month/every month/typical month/normal month/average month/每月/"
    "每个月/一个月/月均/月度",
    "now": "now/current/today/present/existing/at the moment/these days/already/现在/目前/当前/现有/如今/眼下"
    "/当下/现行/现阶段/眼前",
    "past": "already/so far/previous/earlier/before/prior/past/last/recent/ever/已经/已/之前/此前/以前/过去/曾/最近",
    "plan": "plan/expect/intend/anticipate/foresee/forecast/project/upcoming/coming/going to/future/soon/next"
    "/计划/打算/预计/预期/准备/未来/近期/即将/接下来/今后",
    "price": "price/cost/pay/charge/fee/spend/bill/价/费/成本/多少钱/花",
    "share": "share/percent/percentage/proportion/fraction/portion/slice/ratio/in a hundred/in 100/out of every"
    "/out of 100/比例/占/几成/百分之/百分比/比重",
    "year_ahead": "next year/coming year/year ahead/a year from now/year out/months out/in a year/in 12 months"
    "/next 12 months/in twelve months/next twelve months/明年/来年/一年后/一年以后/未来一年/下一年/个月后/下年度",
    "time": "how long/year/month/week/time/period/duration/多久/多长/年/月/时间/期",
    "when": "when/date/how long ago/what year/which year/years ago/几几年/how soon/什么时候/何时/哪年/哪一年/日期"
    "/时间/哪天/几时/啥时候/哪一天/几月/年份/多久以前/多久前/多早",
    "yearly": "year/yearly/annual/annum/年",
}
"""Words that many topics need. In a cue, `~left` stands for all of that class."""

_TOKEN = re.compile(r"[a-z]+\d*|\d+|[%\u4e00-\u9fff]")
_ENDING = re.compile(r"(?<=...)(?:ations?|ments?|ings?|ions?|ie[sd]|ed|es|(?<![su])s)$")
_TAIL = re.compile(r"(?<=...)(?:(?<=l)ly|(?<=[^p])ly|[ey])$|(?<=..([b-df-hj-np-tv-z]))\1$")
_FORMS = (
    "pay/paid make/made take/took/taken owe/owed/owing use/used/using keep/kept spend/spent run/ran lose/lost "
    "go/goes/went/gone/going hold/held get/got give/gave/given grow/grew/grown begin/began/begun come/came send/sent "
    "choose/chose/chosen bring/brought age/aged/ages try/tried/tries do/doing fee/fees usually/normally"
)
_IRREGULAR = {form: word for word, *forms in (group.split("/") for group in _FORMS.split()) for form in forms}
_WHOLE = {"savings", "payment", "payments", "statement", "statements", "not", "quite", "every", "car", "cars", "party"}
_WHOLE |= {"don", "read", "timing"}
"""Their stems would be those of other words: "savings" are not what one saves, nor is "not" a note."""


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str:
    if word in _WHOLE:
        return word.removesuffix("s") + "_"
    return _TAIL.sub("", _ENDING.sub("", _IRREGULAR.get(word, word).replace("iz", "is")))


def tokens(text: str) -> tuple[str, ...]:
    return tuple(map(_stem, _TOKEN.findall(text.lower())))


_FILLER = frozenset(
    tokens(
        "a an the of to in on at for from by with and or is are was were be been do does did have has had you your i "
        "me my we our it its this that these those there what which how any can could would will should please tell "
        "know if so as about much many s t re ll whether they them their client roughly currently "
        "just also now right ok thanks idea sure like get got not no all out up off mean give share let need want "
        "的了吗呢吧您你我们是有在和与或请问这那个么什多少还大概目前现一下怎样啥"
    )
)


def features(words: tuple[str, ...]) -> list[str]:
    """The words that say something about the subject: English stems, and pairs of Chinese characters."""
    kept = [word for word in words if word.isascii() and word not in _FILLER and not word.isdecimal()]
    return kept + [
        first + second
        for first, second in zip(words, words[1:], strict=False)  # noqa: RUF007
        if not (first.isascii() or second.isascii() or first in _FILLER or second in _FILLER)
    ]
