"""Writes SQLite's file format page by page, so that `recover_database` knows what lies where in any version."""

import struct
from collections.abc import Sequence

Row = tuple[int | str | None, ...]
"""The row id, and then the columns. An INTEGER PRIMARY KEY is stored as None."""


def _varint(number: int) -> bytes:
    groups = [number & 127]
    while number := number >> 7:
        groups.append(number & 127 | 128)
    return bytes(reversed(groups))


def _record(values: Row) -> bytes:
    kinds, body = b"", b""
    for value in values:
        if isinstance(value, int):
            size = value.bit_length() // 8 + 1
            kinds, body = kinds + bytes([size]), body + value.to_bytes(size)
        else:
            text = (value or "").encode()
            kinds, body = kinds + _varint(0 if value is None else 13 + 2 * len(text)), body + text
    return bytes([len(kinds) + 1]) + kinds + body


class Pages:
    """A database file. New pages take their numbers from `numbers`, which has to hold each from 2 up, once."""

    def __init__(self, size: int, numbers: Sequence[int]) -> None:
        self.size = size
        self.unused = list(numbers)
        self.content = dict.fromkeys([1, *numbers], b"")

    def table(self, leaves: Sequence[Sequence[Row]]) -> tuple[int, list[int]]:
        """Store rows, in order, grouped as given. Gives the root page and the leaves."""
        numbers = [self.leaf(rows) for rows in leaves]
        if len(numbers) == 1:
            return numbers[0], numbers
        cells = [number.to_bytes(4) + _varint(_id(rows[-1])) for number, rows in zip(numbers, leaves, strict=True)]
        return self._add(self._node(5, cells[:-1], numbers[-1].to_bytes(4))), numbers

    def leaf(self, rows: Sequence[Row]) -> int:
        return self._add(self._node(13, [*map(self._cell, rows)]))

    def finish(self, tables: Sequence[tuple[str, int, str]], freed: Sequence[int] = ()) -> None:
        """Write the first page, from each table's name, root and SQL. Pages left over join those `freed`."""
        trunk, *free = [*self.unused, *freed]
        self.content[trunk] = struct.pack(f">{len(free) + 2}I", 0, len(free), *free)
        fields = self.size, 1, 1, 0, 64, 32, 32, 1, len(self.content), trunk, len(free) + 1, 1, 4, 0, 0, 1
        header = b"SQLite format 3\0" + struct.pack(">H6B9I32x2I", *fields, 1, 3_040_001)
        schema = [(row, "table", name, name, root, sql) for row, (name, root, sql) in enumerate(tables, 1)]
        self.content[1] = self._node(13, [*map(self._cell, schema)], before=header)

    def __bytes__(self) -> bytes:
        return b"".join(self.content[number].ljust(self.size, b"\0") for number in sorted(self.content))

    def _add(self, content: bytes) -> int:
        self.content[number := self.unused.pop()] = content
        return number

    def _cell(self, row: Row) -> bytes:
        payload = _record(row[1:])
        start = _varint(len(payload)) + _varint(_id(row))
        if len(payload) <= self.size - 35:
            return start + payload
        least = (self.size - 12) * 32 // 255 - 23
        local = least + (len(payload) - least) % (self.size - 4)
        local, following = local if local <= self.size - 35 else least, bytes(4)
        for offset in reversed(range(local, len(payload), self.size - 4)):
            following = self._add(following + payload[offset : offset + self.size - 4]).to_bytes(4)
        return start + payload[:local] + following

    def _node(self, kind: int, cells: Sequence[bytes], rightmost: bytes = b"", before: bytes = b"") -> bytes:
        end, pointers = self.size, b""
        for cell in cells:
            end -= len(cell)
            pointers += end.to_bytes(2)
        head = before + struct.pack(">BHHHB", kind, 0, len(cells), end, 0) + rightmost + pointers
        return head + bytes(end - len(head)) + b"".join(reversed(cells))


def _id(row: Row) -> int:
    assert isinstance(row[0], int)
    return row[0]
