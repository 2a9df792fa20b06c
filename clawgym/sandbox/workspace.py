"""The life of an episode's workspace: defined by a task, started on first use, then frozen."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from clawgym.errors import DefinitionError, InfrastructureError, UsageError, unknown
from clawgym.evidence import WorkspaceEvidence
from clawgym.sandbox.backend import Backend
from clawgym.sandbox.exam import Exam
from clawgym.sandbox.image import Image
from clawgym.sandbox.limits import Limits
from clawgym.sandbox.tree import Tree, snapshot
from clawgym.services.world import World

if TYPE_CHECKING:
    from clawgym.sandbox.sandbox import Sandbox


class Workspace:
    def __init__(
        self,
        files: Mapping[str, str | bytes] = {},
        protected: Sequence[str] = (),
        exams: Mapping[str, Exam] = {},
    ) -> None:
        """`protected` names files or folders among `files` that the agent must leave as they are."""
        self._tree = Tree.of(files)
        self.files: Mapping[str, bytes] = self._tree.files
        self.protected = (protected,) if isinstance(protected, str) else tuple(protected)
        self.exams = dict(exams)
        for path in self.protected:
            if path not in self.files and path.rstrip("/") not in self._tree.folders:
                raise DefinitionError(unknown("protected path", path, [*self.files, *self._tree.folders]))
        for exam in self.exams.values():
            Tree.of(exam.files)
        self.limits = Limits()
        self._setting: tuple[World, Backend, Image] | None = None
        self._sandbox: Sandbox | None = None
        self._tampered: tuple[str, ...] = ()
        self._evidence: WorkspaceEvidence | None = None
        self._ended = False

    def connect(self, world: World, backend: Backend, image: Image, limits: Limits = Limits()) -> None:  # noqa: B008
        """Begin an episode. Nothing starts until the first command."""
        self.close()
        self._setting, self.limits = (world, backend, image), limits
        self._tampered, self._evidence, self._ended = (), None, False

    def _connection(self) -> tuple[World, Backend, Image]:
        if self._setting is None:
            raise InfrastructureError("The shell was used before `connect`.")
        if self._ended:
            raise InfrastructureError("The shell has been closed, and its workspace is gone.")
        return self._setting

    def _started(self) -> "Sandbox":
        if self._sandbox is None:
            from clawgym.sandbox.sandbox import Sandbox

            world, backend, image = self._connection()
            self._sandbox = Sandbox(backend, image, self.limits, self._tree, self.protected, world)
        return self._sandbox

    def freeze(self) -> WorkspaceEvidence:
        """Stop the agent's processes, take the snapshot, run the exams, and release everything."""
        if self._evidence is None:
            _, backend, image = self._connection()
            after, unread = self._tree, dict[str, str]()
            try:
                if self._sandbox:
                    self._sandbox.stop()
                    after, unread = snapshot(self._sandbox.workspace, self.limits)
            except OSError as error:
                raise InfrastructureError(f"The workspace could not be read: {error}") from error
            finally:
                self.close()
            exams = {name: exam.run(after, backend, image, self.limits) for name, exam in self.exams.items()}
            self._evidence = WorkspaceEvidence(dict(self.files), dict(after.files), unread, self._tampered, exams)
            self._ended = True
        return self._evidence

    def tampered(self) -> tuple[str, ...]:
        """The protected paths that have been changed so far. It answers whatever else has failed."""
        return self._sandbox.guard.tampered() if self._sandbox else self._tampered

    def close(self) -> None:
        if sandbox := self._sandbox:
            sandbox.close()
            self._tampered, self._sandbox, self._ended = sandbox.guard.tampered(), None, True

    def __getstate__(self) -> dict[str, Any]:
        if self._sandbox:
            raise UsageError(
                "An episode whose shell is running cannot be pickled or copied. "
                "Do that before its first shell call, or after its end."
            )
        return self.__dict__
