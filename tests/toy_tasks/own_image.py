"""The payment family, with a sandbox image of its own."""

from dataclasses import replace
from pathlib import Path

from clawgym.sandbox import Image
from toy_tasks import payment

FAMILY = replace(payment.FAMILY, image=Image(Path(__file__).parent / "image" / "Dockerfile"))
