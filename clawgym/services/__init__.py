"""Audited mock services. This module holds what is needed to write one."""

from clawgym.evidence import Record, Value
from clawgym.services.desk import Answers, Desk
from clawgym.services.fields import Count, Day, Email, Id, Moment, Money, Number, Page, Prose, Query
from clawgym.services.search import matches, relevance
from clawgym.services.service import Service, ServiceError, Table, paged
from clawgym.services.tool import Tool, tool

__all__ = [
    "Answers",
    "Count",
    "Day",
    "Desk",
    "Email",
    "Id",
    "Moment",
    "Money",
    "Number",
    "Page",
    "Prose",
    "Query",
    "Record",
    "Service",
    "ServiceError",
    "Table",
    "Tool",
    "Value",
    "matches",
    "paged",
    "relevance",
    "tool",
]
