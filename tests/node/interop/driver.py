"""`driver.py FUNCTION` runs docs/internals/bloomery.py on a JSON list of jobs. Bytes are hex."""

import json
import sys
import unicodedata
from hashlib import blake2b
from typing import Any

from bloomery import BloomFilter, FilterError, plan, text_key


def write(job: dict[str, Any]) -> str:
    keys = job.pop("keys")
    create: Any = BloomFilter.for_capacity if "false_positive_rate" in job else BloomFilter
    made: BloomFilter = create(salt=bytes.fromhex(job.pop("salt")), **job)
    for key in keys:
        made.add(bytes.fromhex(key))
    return made.serialize().hex()


def read(job: dict[str, Any]) -> dict[str, Any]:
    try:
        loaded = BloomFilter.deserialize(bytes.fromhex(job["file"]))
    except FilterError as error:
        return {"code": error.code}
    answers = bytes(loaded.might_contain(bytes.fromhex(key)) for key in job["keys"])
    return {"file": loaded.serialize().hex(), "answers": answers.hex()}


def reseal(file: str) -> str:
    content = bytes.fromhex(file)[:-32]
    return (content + blake2b(content, digest_size=32).digest()).hex()


def spell(job: dict[str, Any]) -> str | None:
    try:
        return text_key(job["text"], job["rule"]).hex()
    except ValueError:
        return None


def look_up(job: dict[str, Any]) -> list[bool]:
    loaded = BloomFilter.deserialize(bytes.fromhex(job["file"]))
    return [loaded.might_contain_text(text) for text in job["texts"]]


def shape(job: dict[str, Any]) -> tuple[int, int] | None:
    try:
        return plan(job["capacity"], job["falsePositiveRate"])
    except ValueError:
        return None


def characters(category: str) -> str:
    """The characters whose Unicode category, in this Python's tables, begins with `category`."""
    every = map(chr, range(sys.maxunicode + 1))
    return "".join(c for c in every if unicodedata.category(c).startswith(category))


command = globals()[sys.argv[1]]
json.dump([command(job) for job in json.load(sys.stdin.buffer)], sys.stdout)
