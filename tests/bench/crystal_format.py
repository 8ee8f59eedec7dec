"""Crystal's files, from its specification and sharing nothing with Skein's code."""

import json
import struct
import zlib
from collections.abc import Iterator
from typing import Any

Entity = dict[str, Any]
# An entity to put, or the kind and id of one to delete.
Operation = Entity | tuple[str, str]


def header(order: str = "<", version: int = 1) -> bytes:
    return b"\xcf\xa1WL" + struct.pack(order + "HH", version, 0)


def record(number: int, operation: Operation, commits: bool = True, order: str = "<") -> bytes:
    if isinstance(operation, tuple):
        code, is_edge, data = 2, operation[0] == "edge", operation[1].encode()
    else:
        code, is_edge = 1, any(key in operation for key in ("source", "source_id", "from"))
        data = json.dumps(operation, separators=(",", ":")).encode()
    frame = b"\xcf\xa1" + struct.pack(order + "BBBQI", code, 1 + is_edge, commits, number, len(data)) + data
    return frame + struct.pack(order + "I", zlib.crc32(frame))


def transaction(number: int, *operations: Operation, order: str = "<") -> bytes:
    return b"".join(record(number, one, at == len(operations), order) for at, one in enumerate(operations, 1))


def records(log: bytes, order: str = "<") -> Iterator[tuple[int, Operation, bool]]:
    """Of a log with a header and without a flaw."""
    assert log.startswith(header(order))
    at = 8
    while at < len(log):
        magic, code, kind, flags, number, length = struct.unpack_from(order + "2sBBBQI", log, at)
        end = at + 17 + length
        assert (magic, struct.unpack_from(order + "I", log, end)[0]) == (b"\xcf\xa1", zlib.crc32(log[at:end]))
        data = log[at + 17 : end]
        yield number, json.loads(data) if code == 1 else (("vertex", "edge")[kind - 1], data.decode()), flags == 1
        at = end + 4
