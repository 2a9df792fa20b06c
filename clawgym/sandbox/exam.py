"""A task's own commands, run on what the agent left behind."""

from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass, field, replace

from clawgym.evidence import CommandResult
from clawgym.sandbox.backend import Backend
from clawgym.sandbox.image import Image
from clawgym.sandbox.limits import Limits
from clawgym.sandbox.tree import Tree

_LARGEST_PAGE_BYTES = 1 << 16


@dataclass(frozen=True, slots=True)
class Exam:
    """A bash command, run in a fresh sandbox on a copy of the final workspace with `files` laid over it.

    It may run the agent's code, which can then read `files` and print anything. So give it inputs, keep
    the expected outputs on the host, and compare them with what it printed.
    """

    command: str
    files: Mapping[str, str | bytes] = field(default_factory=dict)
    timeout_s: float = 30

    def run(self, workspace: Tree, backend: Backend, image: Image, limits: Limits) -> CommandResult:
        from clawgym.sandbox.sandbox import Sandbox

        tree = workspace.under(Tree.of(self.files))
        # However much the agent left, the copy fits, and the exam has the usual room beside it.
        copy_bytes = sum(len(content) + _LARGEST_PAGE_BYTES for content in tree.files.values())
        roomy = replace(
            limits,
            disk_bytes=limits.disk_bytes + copy_bytes,
            disk_entries=limits.disk_entries + len(tree.files) + len(tree.folders),
        )
        with closing(Sandbox(backend, image, roomy, tree)) as sandbox:
            outcome = sandbox.run(self.command, timeout_s=self.timeout_s)
        stdout, stderr = (stream.decode(errors="replace") for stream in (outcome.stdout, outcome.stderr))
        return CommandResult(outcome.exit_code, stdout, stderr + outcome.note)
