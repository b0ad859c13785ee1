"""Seeded ways to spoil good input: as bytes, or value by value so that it still parses."""

import copy
import io
import json

import numpy as np

NUMBERS = [0, -1, 1, 2, 7, 0.5, -0.0, 1e-320, 1e9, 1e38, 1e99, -1e99, 1e308, 2**31, 2**63, 10**400]
WORDS = ["", " ", "a\nb", "\x00", "\x1b[2J", "\udcff", "é", "~x", "/", "nan", "1e999", "x" * 5000]
VALUES = [*NUMBERS, *WORDS, float("nan"), float("inf"), None, True, [], {}, [[]], {"a": 1}]
SCRAPS = [b"\n", b"\r", b"\0", b"\xff", b'"', b",", b"|", b"-", b"e99", b"9" * 5000, b"[" * 50_000]


def spoil_bytes(content, random):
    content = bytearray(content)
    for _ in range(random.randint(1, 3)):
        start = random.randint(0, len(content))
        end = start + random.choice([0, 1, 1, 1, 8, 200, len(content)])
        content[start:end] = random.choice(
            [b"", random.randbytes(1), random.choice(SCRAPS), content[start:end] * 2]
        )
    return bytes(content)


def _places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])


def spoil_value(value, random):
    value = copy.deepcopy(value)
    for _ in range(random.randint(1, 2)):
        if not (places := list(_places(value))):
            break
        (parent, key), (other, other_key) = random.choices(places, k=2)
        old, roll = parent[key], random.random()
        if roll < 0.15:
            del parent[key]
        elif roll < 0.3:
            parent[key] = copy.deepcopy(other[other_key])
        elif roll < 0.7 and isinstance(old, int | float | str):
            parent[key] = random.choice(WORDS if isinstance(old, str) else NUMBERS)
        else:
            parent[key] = copy.deepcopy(random.choice(VALUES))
    return value


def spoil_json(content, random):
    if random.random() < 0.3:
        return spoil_bytes(content, random)
    return json.dumps(spoil_value(json.loads(content), random)).encode()


def spoil_json_lines(content, random):
    lines = content.splitlines()
    index = random.randrange(len(lines))
    lines[index] = spoil_json(lines[index], random)
    return b"\n".join(lines) + b"\n"


def spoil_array(array, random):
    roll = random.random()
    if roll < 0.1:
        return random.choice([array.ravel()[1:], array[None], array.T, np.array("a")])
    if roll < 0.2 or array.dtype.kind == "U" or not array.size:
        return np.zeros(array.shape, random.choice(["i1", ">f2", "?", "c8", "U2", "g", "i4,i4"]))
    array = array.astype(float)
    where = random.choice([random.randrange(array.size), slice(None)])
    array.flat[where] = random.choice([*NUMBERS[:-1], np.nan])
    return array


def spoil_npz(content, random):
    if random.random() < 0.3:
        return spoil_bytes(content, random)
    arrays, file = dict(np.load(io.BytesIO(content))), io.BytesIO()
    name = random.choice(list(arrays))
    array = arrays.pop(name)
    if random.random() < 0.9:
        arrays[name] = spoil_array(array, random)
    np.savez(file, **arrays)
    return file.getvalue()
