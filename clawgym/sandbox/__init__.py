"""The agent's shell, confined by bubblewrap or Docker."""

from clawgym.sandbox.choose import choose_backend
from clawgym.sandbox.exam import Exam
from clawgym.sandbox.image import Image
from clawgym.sandbox.limits import Limits
from clawgym.sandbox.shell import Shell

__all__ = ["Exam", "Image", "Limits", "Shell", "choose_backend"]
