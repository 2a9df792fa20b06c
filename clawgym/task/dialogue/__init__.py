"""Tasks in which the agent interviews a client. This module holds what is needed to write one."""

from clawgym.task.dialogue.asking import Told, ask
from clawgym.task.dialogue.persona import Persona
from clawgym.task.dialogue.topics import Fact, Topic, Topics

__all__ = ["Fact", "Persona", "Told", "Topic", "Topics", "ask"]
