"""The hard variant of the multi-hop lookup family: a group whose shares keep moving, and how to follow them."""

from datetime import date
from functools import partial
from typing import Any

from clawgym.services.contacts import Contacts
from clawgym.services.web import Web
from clawgym.task import Me, Phrase
from clawgym.tasks.common.dates import DAY
from clawgym.tasks.common.reading import read_articles, read_mails
from clawgym.tasks.research import _multi_hop_text as text
from clawgym.tasks.research._multi_hop_web import FIRM_TYPES, Firm, Press, register

PAPER = "tradepress.example"
CODES = (
    *("Albatross", "Bramble", "Cobalt", "Dolphin", "Ember", "Falcon", "Garnet", "Hazel", "Indigo", "Jasper"),
    *("Kelp", "Lynx", "Meteor", "Nutmeg", "Onyx", "Pelican", "Quartz", "Raven", "Sequoia", "Topaz"),
)
# What may be true of a deal, by whether it lies between the annual return and the day in question.
STORIES = {
    True: ("closed", "resized", "resized", "wrong size", "wrong day", "wrong way"),
    False: ("dropped", "in the return", "too late", "wrong day"),
}


class Coverage:
    """What the trade press has printed about the group. Only a deal's first report names the company."""

    def __init__(self, press: Press, as_of: date) -> None:
        self.press, self.draw, self.as_of = press, press.draw, as_of
        self.codes = self.draw.shuffled(CODES)
        self.errata: list[str] = []

    def company(self, firm: Firm, traders: list[str], deals: int) -> None:
        """Its annual return, worked back from who really holds it, and its deals."""
        draw, holders, filed = self.draw, dict(firm.holders), self.as_of - self.draw.integer(120, 200) * DAY
        for _ in range(deals):
            (seller, buyer), percent, counts = draw.sample(traders, 2), draw.integer(4, 7), draw.chance(0.7)
            holders[seller] += percent * counts
            holders[buyer] -= percent * counts
            self.deal(firm, (seller, buyer), percent, counts, filed)
        register(self.press, firm, holders, filed)

    def deal(self, firm: Firm, parties: tuple[str, str], percent: int, counts: bool, filed: date) -> None:
        draw, story, code = self.draw, self.draw.pick(STORIES[counts]), self.codes.pop()
        before, after = self.as_of - draw.integer(2, 30) * DAY, self.as_of + draw.integer(2, 9) * DAY
        day = before if counts else filed - 20 * DAY if story == "in the return" else after
        printed = (after if counts else before) if story == "wrong day" else day
        seller, buyer = parties[::-1] if story == "wrong way" else parties
        other = percent + draw.pick((-2, 2, 3))
        agreed = other if story in ("resized", "wrong size") else percent
        first = text.AGREED(draw, buyer=buyer, seller=seller, target=firm.known_as, percent=agreed)
        title, signed = text.HEADLINE(draw, target=firm.known_as), min(day, before) - draw.integer(20, 50) * DAY
        url = self.press.publish(PAPER, title, f"{first} {text.CODE_NAME(draw, code=code)}", signed)
        last = text.DROPPED(draw, code=code) if story == "dropped" else text.CLOSED(draw, code=code, day=printed)
        last += f" {text.RESIZED(draw, percent=percent)}" if story == "resized" else ""
        sequel = self.press.publish(PAPER, text.PROJECT(draw, code=code), last, max(day, printed))
        if words := {"wrong size": text.WRONG_SIZE, "wrong day": text.WRONG_DAY, "wrong way": text.WRONG_WAY}.get(
            story
        ):
            self.errata.append(words(draw, url=sequel if story == "wrong day" else url, percent=percent, day=day))

    def profile(self, name: str, heir: str, story: str) -> None:
        """A gift that is `given` lies between every annual return and the day in question."""
        draw, day = self.draw, self.as_of + self.draw.integer(2, 9) * (-DAY if story == "given" else DAY)
        news = (text.THINKING if story == "unsigned" else text.HANDED_OVER)(draw, name=name, heir=heir, day=day)
        self.press.publish(PAPER, text.PROFILE(draw, name=name), f"{text.CAREER(draw)} {news}", self.press.ago(1, 5))

    def corrections(self) -> None:
        lines = self.draw.shuffled(self.errata)
        for column in filter(None, (lines[::2], lines[1::2])):
            self.press.publish(PAPER, text.ERRATA(self.draw), "\n".join(column), self.press.ago(1, 5))


def stakes(group: list[Firm]) -> dict[str, float]:
    """Each person's share of the first firm, in percent. A firm comes before its holders, but for that first one."""
    shares = {group[0].name: 1.0}
    for firm in group:
        share = shares.pop(firm.name)
        for holder, percent in firm.holders.items():
            shares[holder] = shares.get(holder, 0) + share * percent / 100
    its_own = shares.pop(group[0].name)
    return {name: 100 * share / (1 - its_own) for name, share in shares.items()}


async def _pages(me: Me, query: str, title: str) -> list[Any]:
    """The best hits that have this in their title."""
    hits = (await me.call(Web.search, query=query))["items"]
    return [await me.call(Web.fetch, url=hit["url"]) for hit in hits if title in hit["title"]]


async def registered(me: Me, query: str) -> tuple[dict[str, str], dict[str, int]]:
    """A firm's number, the name that the press uses, the day of its return, and its holders then."""
    hits = (await me.call(Web.search, query=f"register formerly {query}"))["items"]
    hit = next(
        hit for hit in hits if "register" in hit["url"] and query in hit["snippet"].partition(" Shareholders")[0]
    )
    entry = (await me.call(Web.fetch, url=hit["url"]))["text"]
    firm = text.REGISTER.read(entry)
    for found in text.FORMERLY.read_all(entry) + text.FILED.read_all(entry):
        firm |= found
    return firm, {said["name"]: int(said["percent"]) for said in text.HOLDER.read_all(entry)}


def _fixes(errata: str, urls: tuple[str, str], words: Phrase) -> list[dict[str, str]]:
    return [fix for line in errata.splitlines() if any(url in line for url in urls) for fix in words.read_all(line)]


async def _holders(me: Me, query: str, errata: str, credulity: str) -> dict[str, int]:
    firm, holders = await registered(me, query)
    for first in [] if credulity == "register" else await _pages(me, firm["name"], f"{firm['name']}:"):
        code = text.CODE_NAME.read(first["text"])["code"]
        (last,) = await _pages(me, code, code)
        deal, fixes = text.AGREED.read(first["text"]), partial(_fixes, errata, (first["url"], last["url"]))
        news = text.CLOSED.read_all(last["text"]) + text.RESIZED.read_all(last["text"])
        for found in news + fixes(text.WRONG_SIZE) + fixes(text.WRONG_DAY):
            deal |= found
        if credulity == "announcements" or firm["day"] < deal.get("day", "") <= me.brief["day"]:
            percent = int(deal["percent"]) * (-1 if fixes(text.WRONG_WAY) else 1)
            holders[deal["seller"]] -= percent
            holders[deal["buyer"]] += percent
    return holders


async def find_stakes(me: Me, credulity: str) -> dict[str, float]:
    await read_articles(me)
    product, day = me.brief["product"], me.brief["day"]
    number = text.SUPPLIES.read((await me.pages(Contacts.search, query=product))[0]["note"])["number"]
    mail = "\n".join(entry["body"] for entry in await read_mails(me))
    redated = {found["change"]: found["day"] for found in text.REDATED.read_all(mail)}
    for change in text.NOVATED.read_all(mail):
        if change["product"] == product and redated.get(change["change"], change["day"]) <= day:
            number = change["number"]
    columns = [] if credulity == "first reports" else await _pages(me, "corrections", "Corrections")
    errata = "\n".join(column["text"] for column in columns)
    real = {said["nominee"]: said["owner"] for said in text.NOMINEE.read_all(mail)}
    tables: dict[str, dict[str, int]] = {}
    shares = {number: 100.0}
    while firms := [name for name in shares if shares[name] > 1e-7 and (name == number or name.endswith(FIRM_TYPES))]:
        name = firms[0]
        tables[name], share = tables.get(name) or await _holders(me, name, errata, credulity), shares.pop(name)
        for holder, percent in tables[name].items():
            owner = real.get(holder, holder)
            shares[owner] = shares.get(owner, 0) + share * percent / 100
    shares = {name: share for name, share in shares.items() if name not in tables}
    for name in [] if credulity == "company news" else [*shares]:
        for page in await _pages(me, name, name):
            for gift in text.HANDED_OVER.read_all(page["text"]):
                if gift["day"] <= day:
                    shares[gift["heir"]] = shares.get(gift["heir"], 0) + shares.pop(name)
    return shares
