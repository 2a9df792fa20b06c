"""The shell's tools. Each of them runs inside the sandbox."""

from typing import TYPE_CHECKING, Annotated, Any

from pydantic import AfterValidator, Field

from clawgym.sandbox.workspace import Workspace
from clawgym.services import Service, ServiceError, tool

if TYPE_CHECKING:
    from clawgym.sandbox.sandbox import Outcome

_MAX_WORD_BYTES = 128 * 1024 - 1  # the kernel's limit on one argument of a program
_FILE_TOOL_S = 30
_REGULAR_ONLY = 'if [[ -e $1 && ! -f $1 ]]; then echo "$1 is not a regular file" >&2; exit 1; fi; '
_READ = _REGULAR_ONLY + 'exec cat < "$1"'
_WRITE = _REGULAR_ONLY + '[[ $1 != ?*/* || -d ${1%/*} ]] || mkdir -p -- "${1%/*}" && exec cat > "$1"'
_GLOB = 'shopt -s globstar; IFS=; for f in $1; do [[ -e $f || -L $f ]] && printf "%s\\n" "$f"; done; true'
_GREP = 'grep -rnHIP --devices=skip "$@" | sort -s -t: -k1,1; ((PIPESTATUS[0] < 2))'


def _check_word(text: str) -> str:
    if "\0" in text:
        raise ValueError("it cannot hold a NUL character")
    if len(text.encode()) > _MAX_WORD_BYTES:
        raise ValueError(f"it can hold at most {_MAX_WORD_BYTES:,} bytes; put long text in a file with `write`")
    return text


Word = Annotated[str, AfterValidator(_check_word)]
Name = Annotated[str, Field(min_length=1), AfterValidator(_check_word)]
Positive = Annotated[int, Field(ge=1)]


class Shell(Workspace, Service):
    """A Linux shell over a task's files: `Shell({"data/a.csv": "..."}, protected=["data"], exams={...})`."""

    name = "shell"
    prefix = ""
    remote = False

    @tool(writes=True)
    def bash(self, command: Word, timeout_s: Annotated[float, Field(gt=0)] = 60) -> dict[str, Any]:
        """Run a command in a new bash shell in /workspace. Files and background processes last between calls.

        There is no network. While a command runs, it can call this task's other tools, if there are any,
        over HTTP on the unix socket whose path is in $CLAWGYM_SERVICES: `POST /tools/<name>` with the
        arguments as a JSON body, as in
        `curl --unix-socket "$CLAWGYM_SERVICES" http://localhost/tools/<name> -d '{}'`.

        Args:
            command: The command. Python 3 is there, with its standard library.
            timeout_s: The seconds after which it is stopped.
        """
        outcome = self._started().run(command, timeout_s=timeout_s)
        return {"exit_code": outcome.exit_code} | self._shown(
            outcome.note, stdout=outcome.stdout, stderr=outcome.stderr
        )

    @tool
    def read(self, path: Name, first_line: Positive = 1, max_lines: Positive = 2000) -> dict[str, Any]:
        """Read a text file, or a part of a long one.

        Args:
            path: Absolute, or relative to /workspace.
            first_line: Where to start, counting from 1. The reply's `next_line` says where to go on.
        """
        lines = self._run(_READ, path).stdout.splitlines(keepends=True)
        page: list[bytes] = []
        room = self.limits.reply_chars
        for line in lines[first_line - 1 : first_line - 1 + max_lines]:
            room -= len(line)
            if room < 0 and page:
                break
            page.append(line)
        following = first_line + len(page)
        position = {"total_lines": len(lines), "next_line": following if following <= len(lines) else None}
        return self._shown("", content=b"".join(page)) | position

    @tool(writes=True)
    def write(self, path: Name, content: str) -> dict[str, Any]:
        """Create or overwrite a file, and any folders that it needs.

        Args:
            path: Absolute, or relative to /workspace.
        """
        return self._save(path, content.encode())

    @tool(writes=True)
    def edit(
        self, path: Name, old: Annotated[str, Field(min_length=1)], new: str, replace_all: bool = False
    ) -> dict[str, Any]:
        """Replace text in a file.

        Args:
            path: Absolute, or relative to /workspace.
            old: The exact text. It must occur once, unless `replace_all` is true.
            new: What to put in its place.
        """
        content = self._run(_READ, path).stdout
        count = content.count(old.encode())
        if count == 0:
            raise ServiceError(409, "`old` does not occur in the file.")
        if count > 1 and not replace_all:
            raise ServiceError(409, f"`old` occurs {count} times. Give more of the text, or set `replace_all`.")
        if len(content) + count * (len(new.encode()) - len(old.encode())) > self.limits.output_bytes:
            raise ServiceError(413, f"The file would grow past {self.limits.output_bytes:,} bytes. Use `bash`.")
        return self._save(path, content.replace(old.encode(), new.encode())) | {"replaced": count}

    @tool
    def glob(self, pattern: Name) -> dict[str, Any]:
        """List the paths that match a pattern, one a line.

        Args:
            pattern: Such as `**/*.py`. Absolute, or relative to /workspace.
        """
        return self._shown("", paths=self._run(_GLOB, pattern).stdout)

    @tool
    def grep(self, pattern: Word, path: Name = ".", ignore_case: bool = False) -> dict[str, Any]:
        """Search text files. Each match is a line of the form `path:line number:text`.

        Args:
            pattern: A Perl-style regular expression.
            path: A file, or a folder to search throughout.
        """
        options = ["-i"] if ignore_case else []
        where = [] if path == "." else ["--", path]
        return self._shown("", matches=self._run(_GREP, *options, "-e", pattern, *where).stdout)

    def _run(self, script: str, *arguments: str, stdin: bytes = b"") -> "Outcome":
        outcome = self._started().run(script, *arguments, stdin=stdin, timeout_s=_FILE_TOOL_S)
        if outcome.exit_code != 0:
            problem = outcome.stderr[:500].decode(errors="replace").strip().removeprefix("bash: line 1: ")
            status = 404 if problem.endswith("No such file or directory") else 422
            raise ServiceError(status, f"{problem} {outcome.note}".strip())
        return outcome

    def _save(self, path: str, content: bytes) -> dict[str, Any]:
        self._run(_WRITE, path, stdin=content)
        return {"path": path, "bytes": len(content)}

    def _shown(self, note: str, **streams: bytes) -> dict[str, Any]:
        """The streams as text. Of a long one, the start and the end, where errors tend to be."""
        reply, half = {}, (self.limits.reply_chars + 1) // 2
        for name, stream in streams.items():
            text = stream.decode(errors="replace")
            if (excess := len(text) - 2 * half) > 0:
                text = f"{text[:half]}\n[{excess:,} characters left out]\n{text[-half:]}"
                note += f" The middle of {name} was left out, at the limit of {2 * half:,} characters."
            reply[name] = text
        return reply | {"note": note.strip()} if note else reply
