"""For solvers: what the goods of each order cost, from the stock movements and what corrects them."""

import re
from collections import defaultdict
from decimal import Decimal
from typing import Any

from clawgym.services.inventory import Inventory
from clawgym.task import Me
from clawgym.tasks.common.money import to_cents
from clawgym.tasks.common.reading import read_mails
from clawgym.tasks.finance import _order_profit_text as text


def bills_in(papers: str) -> list[tuple[list[str], Decimal]]:
    """Of each bill that has not been replaced, the orders that it covers and its amount."""
    void = [found["number"] for found in text.REPLACES.read_all(papers)]
    bills = text.FREIGHT.read_all(papers) + text.CARRIER.read_all(papers)
    return [
        (re.findall(r"[A-Z]+-\d+", bill["refs"]), Decimal(bill["amount"]))
        for bill in bills
        if bill["number"] not in void
    ]


async def goods_by_movement(
    me: Me, method: str, papers: str, claims: dict[str, str], kilos: dict[str, int], *, as_keyed: bool
) -> dict[str, Decimal]:
    prices = {order["id"]: Decimal(order["unit_price"]) for order in await me.pages(Inventory.list_orders)}
    moves = {move["id"]: move for move in await me.pages(Inventory.list_movements)}
    counts: dict[str, int] = {}
    for letter in await read_mails(me):
        for granted in text.ALLOWANCE.read_all(letter["body"]):
            prices[granted["ref"]] -= Decimal(granted["amount"])
        if letter["sender"] in method and not as_keyed:
            counts |= {found["ref"]: int(found["units"]) for found in text.RECOUNT.read_all(letter["body"])}
            for found in text.AS_KEYED.read_all(letter["body"]):
                del counts[found["ref"]]
    for ref, units in counts.items():
        moves[ref]["quantity"] = units if moves[ref]["quantity"] > 0 else -units
    if text.LANDED.is_in(method):
        receipts = {move["reason"].split()[-1]: move for move in moves.values()}
        for refs, amount in bills_in(papers):
            weight = sum(receipts[ref]["quantity"] * kilos[receipts[ref]["item_id"]] for ref in refs)
            for ref in refs:
                prices[ref] = to_cents(prices[ref] + amount * kilos[receipts[ref]["item_id"]] / weight)
    return _replay(list(moves.values()), prices, claims, is_averaged=text.AVERAGE.is_in(method))


def _replay(
    moves: list[Any], prices: dict[str, Decimal], claims: dict[str, str], *, is_averaged: bool
) -> dict[str, Decimal]:
    lots: dict[str, list[tuple[int, Decimal]]] = defaultdict(list)
    costs: dict[str, Decimal] = defaultdict(Decimal)
    last_out: dict[tuple[str, str], Decimal] = {}
    for move in moves:
        ref, quantity, shelf = move["reason"].split()[-1], move["quantity"], lots[move["item_id"]]
        if quantity > 0:
            cost = prices[ref] if ref in prices else last_out[ref, move["item_id"]]
            costs[ref] -= quantity * cost
            shelf.append((quantity, cost))
            if is_averaged:
                held = sum(units for units, _ in shelf)
                shelf[:] = [(held, to_cents(sum((units * each for units, each in shelf), Decimal(0)) / held))]
        while quantity < 0:
            left, cost = shelf.pop(0)
            costs[claims.get(ref, ref)] += min(left, -quantity) * cost
            last_out[ref, move["item_id"]] = cost
            if (quantity := quantity + left) > 0:
                shelf.insert(0, (quantity, cost))
    return costs


async def goods_by_price(me: Me, items: list[Any], orders: list[Any], *, as_listed: bool) -> dict[str, Decimal]:
    named = {item["name"]: item for item in items}
    bought = await me.pages(Inventory.list_orders, status="closed")
    costs: dict[str, Decimal] = defaultdict(Decimal)
    for order in orders:
        for line in order["lines"]:
            item = named[line["item"]]
            last = next(one for one in bought if one["item_id"] == item["id"] and one["placed"] < order["placed"])
            costs[order["id"]] += line["quantity"] * Decimal(item["unit_cost"] if as_listed else last["unit_price"])
    return costs
