"""Seeded damage to a file: to its bytes, as disks and editors do it, or to its values."""

import copy
import datetime
import json
import tomllib

import tomli_w

SCRAPS = (
    b'"', b"'", b'"""', b"[", b"]", b"[[", b"{", b"}", b"=", b",", b".", b"#", b"\\", b"\n", b"\r",
    b"\0", b"\xff", b"\xef\xbb\xbf", b"\x1b[2J", b"-", b"0", b"99", b"\\ud800", "“é中\xa0".encode(),
)  # fmt: skip
TEXTS = (
    "", " ", "\n", "-", "...", "end", "a,b", "{0} %s", "[/b] <i>", "\x1b[2J\0", "Zoë 中文", "../x",
    "x" * 300, "word " * 200, "3", "yes", "A1", "Z99", "commander",
)  # fmt: skip
NUMBERS = (0, 1, 2, 3, 7, 30, 99, 100, 999, 10**6, 10**11, 2**63 - 1, -1, -99)
ODDITIES = (True, 1.5, float("inf"), float("nan"), datetime.date(2000, 1, 2), [], {}, [[]], [{}])


def spoiled_bytes(raw, rng):
    lines = raw.splitlines(keepends=True)
    at, row, other = rng.randrange(len(raw)), rng.randrange(len(lines)), rng.choice(lines)
    match rng.randrange(7):
        case 0:
            return raw[:at]
        case 1:
            return raw[:at] + raw[at + rng.choice((1, 1, 5, 80)) :]
        case 2:
            return raw[:at] + bytes([raw[at] ^ 1 << rng.randrange(8)]) + raw[at + 1 :]
        case 3:
            return b"".join(lines[:row] + lines[row + rng.choice((1, 1, 4)) :])
        case 4:
            return b"".join([*lines[:row], other, *lines[row:]])
    return raw[:at] + rng.choice(SCRAPS) + raw[at:]


def places(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from places(value)


def spoil_a_value(data, rng):
    """Mostly with a value of the right type, since only that gets past the reader."""
    spots = list(places(data))
    if not spots:
        return
    # By key first, so that a hundred hexes do not crowd out the one turn.
    named = rng.choice(list(dict.fromkeys(key for _, key in spots)))
    holder, key = rng.choice([spot for spot in spots if spot[1] == named])
    old = holder[key]
    alike = [each[name] for each, name in spots if type(each[name]) is type(old)]
    match rng.randrange(10), old:
        case 0, _:
            del holder[key]
        case 1, _:
            holder[key] = copy.deepcopy(rng.choice((*ODDITIES, *TEXTS[:4], *NUMBERS[:2])))
        case 2, _ if isinstance(holder, dict):
            holder[rng.choice((*TEXTS, str(rng.choice(spots)[1])))] = holder.pop(key)
        case 2, _:
            holder.insert(key, copy.deepcopy(old))
        case _, bool():
            holder[key] = not old
        case _, int():
            holder[key] = rng.choice((*NUMBERS, old + 1, old - 1))
        case 3 | 4 | 5, str():
            holder[key] = rng.choice(TEXTS)
        case 3 | 4 | 5, list():
            holder[key] = rng.choice(([], old[1:], old[:-1], old[::-1], old * 2))
        case _:
            holder[key] = copy.deepcopy(rng.choice(alike))


def spoiled_toml(raw, rng):
    if rng.random() < 0.35:
        return spoiled_bytes(raw, rng)
    data = tomllib.loads(raw.decode())
    for _ in range(rng.choice((1, 1, 1, 2, 3))):
        spoil_a_value(data, rng)
    return tomli_w.dumps(data).encode()


def spoiled_journal(raw, rng):
    if rng.random() < 0.35:
        return spoiled_bytes(raw, rng)
    entries = list(map(json.loads, raw.splitlines()))
    # Undo reads the last entries first.
    last = entries[-rng.choice((1, 2, 3, len(entries))) :]
    del entries[-len(last) :]
    spoil_a_value(last, rng)
    entries += last
    return "".join(json.dumps(entry, default=lambda _: None) + "\n" for entry in entries).encode()
