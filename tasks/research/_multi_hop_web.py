"""The pages of the multi-hop lookup family, and the companies that they tell of."""

from datetime import date, datetime
from typing import NamedTuple

from clawgym.services.web import WebPage
from clawgym.task import Draw
from clawgym.tasks.common.cast import companies
from clawgym.tasks.common.dates import DAY
from clawgym.tasks.research import _multi_hop_text as text

FIRM_TYPES = ("Holdings", "Industries", "Group", "Works")


class Press:
    """The web, as it is written."""

    def __init__(self, draw: Draw, now: datetime) -> None:
        self.draw, self.now, self.today, self.product = draw, now, now.date(), text.PRODUCT(draw)
        self.pages: list[WebPage] = []

    def publish(self, site: str, title: str, body: str, day: date | None = None, indexed: bool = True) -> str:
        page_id = self.draw.id("WEB")
        url = f"https://{site}/{page_id[4:]}"
        self.pages.append(WebPage(id=page_id, url=url, title=title, body=body, published=day, indexed=indexed))
        return url

    def ago(self, least: int, most: int) -> date:
        return self.today - self.draw.integer(least, most) * DAY


class Firm(NamedTuple):
    name: str
    number: str
    known_as: str
    """Its former name if it has one, which the press still used."""
    holders: dict[str, int]
    """Who really holds it on the day in question, in percent."""


def firms(draw: Draw, count: int, renamed: int) -> list[Firm]:
    names = [company.name for company in companies(draw, count + renamed, FIRM_TYPES)]
    known_as = [*names[count:], *names[renamed:count]]
    return draw.shuffled(Firm(name, draw.id("REG"), former, {}) for name, former in zip(names, known_as, strict=False))


def register(press: Press, firm: Firm, holders: dict[str, int], day: date) -> None:
    draw = press.draw
    heading = text.REGISTER(draw, name=firm.name, number=firm.number)
    formerly = text.FORMERLY(draw, name=firm.known_as) if firm.known_as != firm.name else ""
    lines = [text.HOLDER(draw, percent=percent, name=name) for name, percent in holders.items() if percent]
    body = "\n".join([text.FILED(draw, day=day), *draw.shuffled(lines)]) if lines else f" {text.LISTED(draw)}"
    press.publish("register.example", f"{firm.name} ({firm.number})", heading + formerly + body, day)


def tell_of_deal(press: Press, firm: Firm, story: str, parties: tuple[str, str], percent: int, as_of: date) -> None:
    """Publish a firm's annual return, and the news of one deal in its shares.

    Only a deal that is `completed` lies between the return and `as_of`.
    """
    draw, (seller, buyer), filed = press.draw, parties, as_of - press.draw.integer(120, 200) * DAY
    holders = dict(firm.holders)
    if story == "completed":
        holders[buyer] -= percent
        holders[seller] = holders.get(seller, 0) + percent
    register(press, firm, holders, filed)

    def report(day: date, body: str) -> None:
        press.publish("tradepress.example", text.HEADLINE(draw, target=firm.known_as), body, day)

    day = as_of - draw.integer(8, 50) * DAY
    deal = {"buyer": buyer, "seller": seller, "target": firm.known_as, "percent": percent, "day": day}
    report(day - draw.integer(30, 60) * DAY, text.AGREED(draw, **deal))
    report(day, {"called off": text.CALLED_OFF, "pending": text.DELAYED}.get(story, text.COMPLETED)(draw, **deal))
