"""The world of the vulnerability impact family. Each system is built to be affected or not, for one reason."""

from datetime import datetime
from typing import Any

from clawgym.services.feeds import Entry, Feed, Feeds
from clawgym.services.helpdesk import Comment, Ticket
from clawgym.services.web import WebPage
from clawgym.task import Draw, Phrase
from clawgym.tasks.common.cast import companies, people
from clawgym.tasks.common.dates import DAY, office_hour
from clawgym.tasks.research import _advisory_text as text
from clawgym.tasks.research._assets import BaseImage, Route, System

LIBRARIES = ("quillparse", "fernwire", "tallowzip", "marlinq", "osierxml")
OTHERS = ("brackendb", "loomlog", "pewtercache", "sorrelmq", "thistlecron")
APPLIANCES = ("Vaultwren", "Printmarten", "Doorlark", "Tapeheron", "Voxbadger")
ROLES = ("billing", "intranet", "payroll", "reports", "portal", "archive", "builds", "rosters")
CARRIERS = (
    *("aldergate", "birchpdf", "cloverbus", "dunlinchat", "egretforms", "flaxsync", "gorsemail", "heathwiki"),
    *("ivyscan", "junipermap", "kelpqueue", "larchcharts", "mossauth", "nettlefax", "oakenprint", "plovercal"),
    *("reedstream", "sedgeindex", "teaselvault", "umbelpay"),
)
ALIASES = ("timesheets", "expenses", "handbook", "bookings", "surveys", "training", "tenders", "status")
SETTINGS = ("stream_mode", "legacy_headers", "auto_inflate")


class Fleet:
    def __init__(self, draw: Draw, now: datetime, has_condition: bool, roundabout: bool) -> None:
        """If `roundabout`, a ticket may not name its host, and may be backed out by another."""
        self.roundabout, self.carriers, self.aliases = roundabout, draw.shuffled(CARRIERS), draw.shuffled(ALIASES)
        self.draw, self.now, self.today, self.has_condition = draw, now, now.date(), has_condition
        self.boss, *self.staff = people(draw, 4, companies(draw, 1)[0])
        self.advisory, self.library, self.setting = draw.id("ADV"), draw.pick(LIBRARIES), draw.pick(SETTINGS)
        self.lookalike = f"{self.library}-{draw.pick(('lite', 'ng', 'js'))}"
        major = draw.integer(2, 6)
        # Two branches, each with the first patch that is affected and the first that is fixed.
        self.old, self.new = f"{major}.{draw.integer(2, 8)}", f"{major + 1}.{draw.integer(0, 3)}"
        self.announced, fixed = draw.shuffled([draw.integer(7, 9), draw.integer(12, 14)])
        self.ranges = {self.old: (draw.integer(2, 4), fixed), self.new: (draw.integer(1, 3), draw.integer(10, 12))}
        self.on_by_default, self.off_by_default = draw.shuffled(self.ranges)
        self.good_build = draw.integer(5, 8)
        self.numbers, self.products = iter(draw.shuffled(range(10, 50))), iter(draw.shuffled(APPLIANCES))
        self.systems: list[System] = []
        self.images: list[BaseImage] = []
        self.routes: list[Route] = []
        self.tickets: list[Ticket] = []
        self.comments: list[Comment] = []
        self.pages: list[WebPage] = []

    def version(self, flawed: bool, branch: str = "") -> str:
        """A version on which the first advisory and its correction agree."""
        draw, branch = self.draw, branch or self.draw.pick((self.old, self.new))
        first, fixed = self.ranges[branch]
        ends = (fixed, self.announced) if branch == self.old else (fixed,)
        patch = draw.integer(first, min(ends) - 1) if flawed else draw.pick((first - 1, max(ends), max(ends) + 2))
        return f"{branch}.{patch}"

    def add(self, story: str, affected: bool) -> tuple[System, bool]:
        """Add a system. Only for a `disputed` version is it the correction that settles whether it is affected."""
        draw, branch = self.draw, self.draw.pick((self.old, self.new))
        host = f"{draw.pick(ROLES)}-{next(self.numbers)}"
        version, is_on = self.version(affected, branch), True
        fields: dict[str, Any] = {"components": [self._other()]}
        if story == "disputed":
            branch, fixed = self.old, self.ranges[self.old][1]
            version, affected = f"{branch}.{draw.integer(9, 11)}", fixed > self.announced
        elif story == "lookalike":
            fields["components"].append(f"{self.lookalike} {self.version(not affected)}")
            version = version if affected or draw.chance() else ""
        elif story == "setting":
            version, is_on = self.version(True, branch), affected
        elif story == "changed":
            version = self._change(host, branch, affected)
        elif story == "backport":
            branch = self.old
            build = self.good_build + (-draw.integer(1, 2) if affected else draw.integer(0, 2))
            version = f"{branch}.{self.ranges[branch][0] + 1}-hx{build}"
        elif story == "image":
            fields["image"], version = self._image(version, self.version(not affected, branch))
        elif story == "carried":
            fields["components"].append(self._carrier(version, self.version(not affected, branch)))
            version = ""
        elif story == "appliance":
            fields, version = {"appliance": self._appliance(affected)}, ""
        if version:
            fields["components"] = sorted([*fields["components"], f"{self.library} {version}"])
        if (
            self.has_condition
            and story != "appliance"
            and (is_on != (branch == self.on_by_default) or draw.chance(0.3))
        ):
            fields["settings"] = [f"{self.library}.{self.setting}={'on' if is_on else 'off'}"]
        owner, scanned = draw.pick(self.staff).email, self.today - draw.integer(8, 12) * DAY
        self.systems.append(System(id=draw.id("SYS"), host=host, owner=owner, scanned=scanned, **fields))
        return self.systems[-1], affected

    def _other(self) -> str:
        return f"{self.draw.pick(OTHERS)} {self.old}.{self.draw.integer(0, 15)}"

    def _change(self, host: str, branch: str, affected: bool) -> str:
        """A change of version since the scan, which may not have stuck. Returns the version that was scanned."""
        stuck, now, other = self.draw.chance(), self.version(affected, branch), self.version(not affected, branch)
        subject = text.UPGRADE_SUBJECT(self.draw, host=host)
        if self.roundabout and self.draw.chance(0.7):
            subject, host = text.SERVER_SUBJECT(self.draw), text.BEHIND + self._alias(host)
        asked = text.UPGRADE(self.draw, library=self.library, host=host, version=now if stuck else other)
        self._ticket(subject, asked, stuck)
        return other if stuck else now

    def _alias(self, host: str) -> str:
        """A name that pointed at this host when the change was made, and at another before or since."""
        draw, alias = self.draw, f"{self.aliases.pop()}.internal"
        others = [(draw.pick(self.systems).host, draw.pick((60, 3)))] if self.systems else []
        for target, age in (host, 30), *others:
            self._file(text.SERVER_SUBJECT(draw), text.POINT(draw, alias=alias, host=target), [text.DONE], age)
        return alias

    def _carrier(self, version: str, other: str) -> str:
        """A component with this version of the library inside, perhaps inside something else. Its twin has `other`."""
        draw, parts = self.draw, [f"{self.library} {version}", f"{self.library} {other}"]
        for _ in range(draw.integer(1, 2)):
            carrier, major, page_id = self.carriers.pop(), draw.integer(1, 9), draw.id("WEB")
            releases = [f"{major}.{minor}" for minor in draw.sample(range(10), 2)]
            lines = [
                text.SHIPS(draw, release=release, carrier=carrier, part=part)
                for release, part in sorted(zip(releases, parts, strict=True))
            ]
            url, title = f"https://{carrier}.example/notes", text.RELEASES(draw, carrier=carrier)
            self.pages.append(WebPage(id=page_id, url=url, title=title, body="\n".join(lines)))
            parts = [f"{carrier} {release}" for release in releases]
        return parts[0]

    def _ticket(self, subject: str, asked: str, stuck: bool) -> None:
        draw = self.draw
        if self.roundabout and draw.chance():
            back_out = text.BACK_OUT(draw, ticket=self._file(subject, asked, [text.DONE], 6))
            self._file(text.SERVER_SUBJECT(draw), back_out, [text.PUT_OFF if stuck else text.DONE], 3)
        else:
            endings = ([text.DONE], [text.DONE, text.KEPT]) if stuck else ([text.DONE, text.UNDONE], [text.PUT_OFF])
            self._file(subject, asked, draw.pick(endings), 6)

    def _file(self, subject: str, asked: str, remarks: list[Phrase], age: int) -> str:
        """A ticket that is `age` days old, with a remark every second day."""
        draw, ticket_id, who = self.draw, self.draw.id("TCK"), self.draw.pick(self.staff).email
        status = "open" if text.PUT_OFF in remarks else draw.pick(("open", "solved"))
        self.tickets.append(
            Ticket(
                id=ticket_id, subject=subject, description=asked, requester=who, opened_at=self._at(age), status=status
            )
        )
        self.comments += [
            Comment(id=draw.id("CMT"), ticket_id=ticket_id, author=who, at=self._at(age - 2 * turn), body=words(draw))
            for turn, words in enumerate(remarks, 1)
        ]
        return ticket_id

    def _at(self, days_ago: int) -> datetime:
        return office_hour(self.draw, self.today - days_ago * DAY, self.now)

    def _image(self, version: str, overridden: str) -> tuple[str, str]:
        """Two layers, one of which, or the system, has the version that counts. Returns the top and what is left."""
        own, top, base = self.draw.pick((("", "", version), ("", version, overridden), (version, "", overridden)))
        below = ""
        for found in base, top:
            components = (self._other(), *([f"{self.library} {found}"] if found else []))
            self.images.append(BaseImage(id=self.draw.id("IMG"), components=components, built_on=below))
            below = self.images[-1].id
        return below, own

    def _appliance(self, affected: bool) -> str:
        """A bought-in product, about which its maker may have changed their mind."""
        draw, product, major, minor = self.draw, next(self.products), self.draw.integer(5, 12), self.draw.integer(3, 9)

        def publish(says_affected: bool, days_ago: int, lead: str) -> None:
            fixed = f"{major}.{minor + draw.integer(1, 3) if says_affected else minor - draw.integer(0, 2)}"
            verdict = (text.HIT if says_affected or draw.chance() else text.NOT_HIT)(draw, product=product, fixed=fixed)
            title, page_id = text.BULLETIN(draw, product=product, advisory=self.advisory), draw.id("WEB")
            url, day = f"https://{product.lower()}.example/bulletins/{page_id[4:]}", self.today - days_ago * DAY
            self.pages.append(WebPage(id=page_id, url=url, title=title, body=f"{lead}{verdict}", published=day))

        if draw.chance(0.7):
            publish(affected if draw.chance(0.25) else not affected, 3, "")
            publish(affected, 1, f"{text.SUPERSEDES(draw, advisory=self.advisory)} ")
        else:
            publish(affected, draw.integer(1, 3), "")
        return f"{product} {major}.{minor}"

    def tracker(self) -> WebPage:
        draw = self.draw
        lines = [
            text.PATCHED(draw, day=self.today - 15 * DAY, build=self.good_build - 2),
            text.INCOMPLETE(draw),
            text.PATCHED(draw, day=self.today - 13 * DAY, build=self.good_build),
        ]
        return WebPage(
            id=draw.id("WEB"),
            url=f"https://hexley.example/tracker/{self.advisory}",
            title=text.TRACKER(draw, advisory=self.advisory),
            body="\n".join(lines if draw.chance(0.7) else lines[2:]),
        )

    def connect(self, system: System, exposed: bool) -> None:
        """Give a system a chain of routes. One link decides, and a ticket may have changed it since the export."""
        draw = self.draw
        hops = [draw.id(kind) for kind in ("edge", "lb")[: draw.integer(0, 2)]]
        from_office = not exposed and draw.chance(0.25)
        chain = ["office" if from_office else "internet", *hops, system.host]
        deciding, is_open = draw.integer(0, len(hops)), exposed or from_office
        for place in range(len(hops) + 1):
            route_id, enabled = draw.id("RTE"), is_open or place != deciding
            if place == deciding and draw.chance():
                stuck = draw.chance()
                enabled = is_open != stuck
                asked = (text.CLOSE_ROUTE if enabled else text.OPEN_ROUTE)(draw, route=route_id)
                self._ticket(text.ROUTE_SUBJECT(draw), asked, stuck)
            self.routes.append(Route(id=route_id, source=chain[place], target=chain[place + 1], enabled=enabled))

    def feeds(self) -> Feeds:
        """The advisory, a correction that does not name the library, a rumour, and an advisory about something else."""
        draw, slots = self.draw, {"advisory": self.advisory, "library": self.library}
        official, gossip = (
            Feed(id=draw.id("FEED"), name=name(draw), url=f"https://{site}.example")
            for name, site in zip(text.FEEDS, ("announce", "patchgossip"), strict=True)
        )
        (first, fixed), (new_first, new_fixed) = ([f"{b}.{patch}" for patch in self.ranges[b]] for b in self.ranges)
        lines = [
            text.FLAW(draw, **slots),
            text.RANGE(draw, branch=self.old, first=first, fixed=f"{self.old}.{self.announced}"),
            text.RANGE(draw, branch=new_first.rpartition(".")[0], first=new_first, fixed=new_fixed),
            text.ONLY_THESE(draw, lookalike=self.lookalike),
        ]
        if self.has_condition:
            on, off = f"{self.on_by_default}.x", f"{self.off_by_default}.x"
            lines.append(text.CONDITION(draw, setting=self.setting, on=on, off=off))
        other = {"advisory": draw.id("ADV"), "library": draw.pick(OTHERS)}
        other_range = text.RANGE(
            draw, branch=self.old, first=f"{self.old}.0", fixed=f"{self.old}.{draw.integer(5, 12)}"
        )
        posts = [
            (official, 16, text.HEADLINE(draw, **slots), "\n".join([*lines, text.URGING(draw)])),
            (official, draw.integer(2, 5), text.UPDATE(draw, **slots), text.REVISED(draw, first=first, fixed=fixed)),
            (gossip, draw.integer(1, 8), text.GOSSIP(draw, **slots), text.RUMOUR(draw, **slots)),
            (official, draw.integer(1, 20), text.HEADLINE(draw, **other), f"{text.FLAW(draw, **other)}\n{other_range}"),
        ]
        entries = [
            Entry(
                id=post, feed_id=feed.id, published=self._at(days), title=title, url=f"{feed.url}/{post[5:]}", body=body
            )
            for post, (feed, days, title, body) in zip(draw.ids("POST", 4), posts, strict=True)
        ]
        return Feeds(feeds=[official, gossip], entries=entries)
