"""mGraphDB's files, from its specification and sharing nothing with Skein's code."""

import itertools
import struct
import zlib
from compression import zstd
from dataclasses import dataclass, field
from pathlib import Path

import lz4.block
import xxhash

NONE = 0xFFFFFFFF
EDGE, NULL, I64, INLINE, STRING = 0, 1, 3, 14, 15
IN_STRINGS = {4, 6, 11, 12, 13, 15, 16}
# A type, a key, and the inline bytes or those of the string.
Record = tuple[int, int, bytes]


@dataclass
class Node:
    type: int = NONE
    records: list[Record] = field(default_factory=list)
    is_dead: bool = False


def text(key: int, value: str) -> Record:
    return INLINE if len(value.encode()) <= 10 else STRING, key, value.encode()


def number(key: int, value: int) -> Record:
    return I64, key, struct.pack("<q", value).ljust(10, b"\0")


def edge(key: int, to: int) -> Record:
    return EDGE, key, struct.pack("<I", to).ljust(10, b"\0")


def entry_of(string: bytes) -> bytes:
    length, rest = b"", len(string)
    while rest >= 128:
        length, rest = length + bytes([rest & 127 | 128]), rest >> 7
    digest = xxhash.xxh3_128_intdigest(string).to_bytes(16, "little")
    return digest + length + bytes([rest]) + string + struct.pack("<I", zlib.crc32(string))


def string_file(strings: list[bytes], compression: int, version: int = 2) -> bytes:
    blocks: list[list[bytes]] = []
    filled = 65536
    for entry in map(entry_of, strings):
        if filled >= 65536:
            blocks.append([])
            filled = 0
        blocks[-1].append(entry)
        filled += len(entry)
    out, directory = bytearray(b"MGSS" + struct.pack("<HH", version, compression)), struct.pack("<I", len(blocks))
    for block in blocks:
        payload = b"".join(block)
        if compression:
            packed = lz4.block.compress(payload, store_size=False) if compression == 1 else zstd.compress(payload)
            payload = struct.pack("<I", len(payload)) + packed
        directory += struct.pack("<QII", len(out), len(payload), len(block))
        out += payload + struct.pack(f"<{len(block) + 1}I", 0, *itertools.accumulate(map(len, block[:-1])), len(block))
    footer = struct.pack("<QIIQIII", len(out), len(directory), len(blocks), len(strings), 0, 0, zlib.crc32(directory))
    return bytes(out) + directory + footer + b"SSUF"


def framed(letter: bytes, body: bytes, *counts: int) -> bytes:
    sizes = {b"N": b"\x0c\0\4", b"P": b"\x10\0\4", b"I": b"\4"}[letter]
    head = (b"MG" + letter + b"S\1\0\0\0" + sizes).ljust(16, b"\0")
    tail = struct.pack("<QQ" if letter == b"I" else "<Q4x", *counts) + struct.pack("<I", zlib.crc32(body))
    return head + body + tail + b"MG" + letter + b"F"


def flags_of(nodes: list[Node]) -> list[int]:
    flags = [0x80 * node.is_dead for node in nodes]
    for owner, node in enumerate(nodes):
        for kind, _, data in node.records:
            flags[owner] |= 0x20 if kind == EDGE else 0x10
            if kind == EDGE and (to := int.from_bytes(data, "little")) < len(nodes):
                flags[to] |= 0x40
    return flags


def write(root: Path, nodes: list[Node], compression: int = 0, version: int = 2) -> None:
    ids: dict[bytes, int] = {}
    props = bytearray()
    for node in nodes:
        for kind, key, data in node.records:
            payload = struct.pack("<Q", ids.setdefault(data, len(ids))) if kind in IN_STRINGS else data
            props += struct.pack("<BBI10s", kind, len(data) if kind == INLINE else 0, key, payload)
    count = len(props) // 16
    index = [0, *itertools.accumulate(len(node.records) for node in nodes), *range(count)]
    rows = (struct.pack("<B3xII", flags, node.type, NONE) for flags, node in zip(flags_of(nodes), nodes, strict=True))
    root.mkdir(exist_ok=True)
    (root / "nodes.seg").write_bytes(framed(b"N", b"".join(rows), len(nodes)))
    (root / "props.seg").write_bytes(framed(b"P", bytes(props), count))
    (root / "graph.idx").write_bytes(framed(b"I", struct.pack(f"<{len(index)}I", *index), len(nodes), count))
    (root / "strings.seg").write_bytes(string_file(list(ids), compression, version))


def read_strings(data: bytes) -> list[bytes]:
    compression, strings = data[6], []
    start, _, blocks = struct.unpack_from("<QII", data, len(data) - 40)
    end = 8
    for offset, stored, count in struct.iter_unpack("<QII", data[start + 4 : start + 4 + 16 * blocks]):
        assert offset == end
        end = offset + stored + 4 * count + 4
        payload = data[offset : offset + stored]
        if compression:
            size, packed = int.from_bytes(payload[:4], "little"), payload[4:]
            payload = lz4.block.decompress(packed, size) if compression == 1 else zstd.decompress(packed)
        *offsets, again = struct.unpack_from(f"<{count + 1}I", data, offset + stored)
        assert again == count and offsets[-1] < 65536
        for at, following in itertools.pairwise([*offsets, len(payload)]):
            first = next(place for place in range(at + 16, following) if payload[place] < 128) + 1
            strings.append(payload[first : following - 4])
            assert entry_of(strings[-1]) == payload[at:following]
            strings[-1].decode()
    directory = data[end:-40]
    footer = struct.pack("<QIIQIII", end, len(directory), blocks, len(strings), 0, 0, zlib.crc32(directory))
    assert data[:6] == b"MGSS\2\0" and data[-40:] == footer + b"SSUF" and len(set(strings)) == len(strings)
    return strings


def read(root: Path) -> list[Node]:
    """Fails on any departure from the layout. Blank records are left out."""
    files = {name: (root / name).read_bytes() for name in ("nodes.seg", "props.seg", "graph.idx")}
    rows = list(struct.iter_unpack("<B3xII", files["nodes.seg"][16:-20]))
    props = list(struct.iter_unpack("<BBI10s", files["props.seg"][16:-20]))
    index = [one for (one,) in struct.iter_unpack("<I", files["graph.idx"][16:-24])]
    owned = index[len(rows) + 1 :]
    assert files["nodes.seg"] == framed(b"N", files["nodes.seg"][16:-20], len(rows))
    assert files["props.seg"] == framed(b"P", files["props.seg"][16:-20], len(props))
    assert files["graph.idx"] == framed(b"I", files["graph.idx"][16:-24], len(rows), len(owned))
    strings = read_strings((root / "strings.seg").read_bytes())
    nodes = []
    for at, (flags, node_type, first_out) in enumerate(rows):
        assert first_out == NONE
        nodes.append(Node(node_type, is_dead=flags >= 0x80))
        for kind, length, key, data in (props[one] for one in owned[index[at] : index[at + 1]]):
            value = strings[int.from_bytes(data, "little")] if kind in IN_STRINGS else data
            if (kind, key) != (NULL, NONE):
                nodes[-1].records.append((kind, key, value[:length] if kind == INLINE else value))
    assert all(row[0] & wanted == wanted for row, wanted in zip(rows, flags_of(nodes), strict=True))
    return nodes
