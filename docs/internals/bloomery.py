"""Reads and writes bloomery's Bloom filters of the blake2b scheme; see format.md.

It needs Python 3.10 and nothing else. MIT licence: copy it freely.

    >>> blocked = BloomFilter.for_capacity(1000, 0.001, key_rule="domain")
    >>> blocked.add(text_key("Trash.Example", blocked.key_rule))
    >>> loaded = BloomFilter.deserialize(blocked.serialize())
    >>> loaded.might_contain_text(" mx.trash.example ")
    True
"""

import math
import re
import struct
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from hashlib import blake2b

KEY_RULES = ("exact", "text", "caseless", "host", "domain", "hex")

_MAGIC = b"\x89BLM\r\n\x1a\n"
_HEADER = struct.Struct("<8sHBBBBHQ16sQQQdQ")
_SHAPE = struct.Struct("<QQ")
_CHECKSUM_SIZE = 32
_VERSION = _BLOOM = _BLAKE2B = 1
_HAS_GENERATION, _HAS_AS_OF = 1, 2
_KIND_COUNT, _SCHEME_COUNT = 7, 2
_MAX_WHOLE = 2**53 - 1
_MAX_BITS = 2**33
_MAX_HOST_LENGTH = 1024
_LN2 = 0.6931471805599453
# What JavaScript's trim() removes. str.strip() has another set.
_SPACE = (
    "\t\n\v\f\r \u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008"
    "\u2009\u200a\u2028\u2029\u202f\u205f\u3000\ufeff"
)
# Letters, marks and digits that URL parsers drop, or that they do not all map in one way.
_UNSURE_IN_HOST = (
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u1e9e\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)


class FilterError(Exception):
    """A file that does not load. `code` is as in the npm package."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def text_key(text: str, rule: str) -> bytes:
    """The key for `text` under a filter's key rule. Raises ValueError if it is not a key."""
    _check_rule(rule)
    if rule == "hex":
        digits = re.sub("^0[xX]", "", text.strip(_SPACE)).replace("-", "")
        if not re.fullmatch("[0-9a-fA-F]{2}(:?[0-9a-fA-F]{2})*", digits):
            raise ValueError(f"a hex key must be pairs of hex digits, got {text!r}")
        return bytes.fromhex(digits.replace(":", ""))
    if rule in ("host", "domain"):
        text = text.strip(_SPACE)
        return _host_name(re.sub(r"^\*?\.", "", text) if rule == "domain" else text).encode()
    # As in JavaScript, two halves of a surrogate pair are one character.
    units = text.encode("utf-16-le", "surrogatepass")
    text = re.sub("[\ud800-\udfff]", "\ufffd", units.decode("utf-16-le", "surrogatepass"))
    if rule != "exact":
        text = unicodedata.normalize("NFC", text.strip(_SPACE))
    if rule == "caseless":
        text = unicodedata.normalize("NFC", text.lower().replace("\u03c2", "\u03c3"))
    return text.encode()


def plan(capacity: int, false_positive_rate: float) -> tuple[int, int]:
    """The bit count and the hash count that the npm package chooses; see sizing.md."""
    _check_whole("capacity", capacity, 1, _MAX_WHOLE)
    _check_rate("false_positive_rate", false_positive_rate)
    ideal_hashes = _negative_log(false_positive_rate) / _LN2
    m = 1 << (math.ceil(capacity * ideal_hashes / _LN2) - 1).bit_length()
    k = min(max(math.floor(m / capacity * _LN2 + 0.5), 1), m)
    if m <= _MAX_BITS and _expected_rate(m, k, capacity) <= false_positive_rate:
        return m, k
    # The textbook's shape is too hopeful for a small filter or a very low rate.
    while m <= _MAX_BITS:
        for k in range(1, min(2 * (int(ideal_hashes) + 2), m) + 1):
            if _expected_rate(m, k, capacity) <= false_positive_rate:
                return m, k
        m *= 2
    raise ValueError(f"capacity {capacity} at a rate of {false_positive_rate} needs over 2^33 bits")


@dataclass
class BloomFilter:
    """A "no" is certain; confirm a "maybe" at the source.

    Of the fields, only `generation` and `as_of` (epoch ms) may be changed later.
    """

    bit_count: int
    hash_count: int
    salt: bytes = bytes(16)
    key_rule: str = "exact"
    capacity: int | None = None
    target_rate: float | None = None
    generation: int | None = None
    as_of: int | None = None
    bits: bytearray = field(init=False, repr=False)

    def __post_init__(self) -> None:
        self._check()
        self.bits = bytearray((self.bit_count + 7) // 8)

    @classmethod
    def for_capacity(
        cls,
        capacity: int,
        false_positive_rate: float,
        *,
        salt: bytes = bytes(16),
        key_rule: str = "exact",
    ) -> "BloomFilter":
        """An empty filter whose rate is within the target up to `capacity` distinct keys."""
        bit_count, hash_count = plan(capacity, false_positive_rate)
        return cls(bit_count, hash_count, salt, key_rule, capacity, false_positive_rate)

    def positions(self, key: bytes) -> Iterator[int]:
        digest = blake2b(key, digest_size=16, salt=self.salt).digest()
        start, step = struct.unpack("<QQ", digest)
        return ((start + i * (step | 1)) % self.bit_count for i in range(self.hash_count))

    def add(self, key: bytes) -> None:
        for position in self.positions(key):
            self.bits[position // 8] |= 1 << position % 8

    def might_contain(self, key: bytes) -> bool:
        return all(self.bits[p // 8] >> p % 8 & 1 for p in self.positions(key))

    def might_contain_text(self, text: str) -> bool:
        """Applies the key rule, and under "domain" also tries the parent domains.

        Unlike asText in the npm package, it raises ValueError for text that is not a key, such as
        a URL or an e-mail address.
        """
        key = text_key(text, self.key_rule)
        if self.key_rule != "domain" or re.fullmatch(rb"[0-9.]+", key):
            return self.might_contain(key)
        labels = key.split(b".")
        starts = range(max(len(labels) - 1, 1))
        return any(self.might_contain(b".".join(labels[start:])) for start in starts)

    def serialize(self) -> bytes:
        self._check()
        body = _SHAPE.pack(self.bit_count, self.hash_count) + self.bits
        header = _HEADER.pack(
            _MAGIC,
            _VERSION,
            _BLOOM,
            _BLAKE2B,
            KEY_RULES.index(self.key_rule),
            (0 if self.generation is None else _HAS_GENERATION)
            | (0 if self.as_of is None else _HAS_AS_OF),
            0,
            _HEADER.size + len(body) + _CHECKSUM_SIZE,
            self.salt,
            self.generation or 0,
            self.as_of or 0,
            self.capacity or 0,
            self.target_rate or 0,
            0,
        )
        return header + body + _checksum(header + body)

    @classmethod
    def deserialize(cls, file: bytes) -> "BloomFilter":
        """Raises FilterError for damaged or unknown data, and for other kinds and schemes."""
        _check_frame(file)
        header = _HEADER.unpack_from(file)
        kind, scheme, rule, flags, reserved = header[2:7]
        salt, generation, as_of, capacity, rate, more_reserved = header[8:]
        known = 1 <= kind <= _KIND_COUNT and 1 <= scheme <= _SCHEME_COUNT and rule < len(KEY_RULES)
        if not known or flags > 3 or reserved or more_reserved:
            raise FilterError("unsupported-version", "the file needs a newer reader")
        if (kind, scheme) != (_BLOOM, _BLAKE2B):
            raise FilterError("wrong-kind", "only Bloom filters of the blake2b scheme are read")

        body = file[_HEADER.size : -_CHECKSUM_SIZE]
        try:
            bit_count, hash_count = _SHAPE.unpack_from(body)
            bits = body[_SHAPE.size :]
            if len(bits) != (bit_count + 7) // 8 or (0 < bit_count < 8 and bits[0] >> bit_count):
                raise ValueError(f"the array is not one of {bit_count} bits")
            loaded = cls(
                bit_count,
                hash_count,
                salt,
                KEY_RULES[rule],
                capacity or None,
                rate if any(struct.pack("<d", rate)) else None,  # -0.0 is not "none"
                _stamp_field(generation, flags & _HAS_GENERATION),
                _stamp_field(as_of, flags & _HAS_AS_OF),
            )
        except (ValueError, struct.error) as error:
            raise FilterError("corrupt", f"the file has an impossible field: {error}") from error
        loaded.bits[:] = bits
        return loaded

    def _check(self) -> None:
        _check_whole("bit_count", self.bit_count, 1, _MAX_BITS)
        if self.bit_count.bit_count() != 1:
            raise ValueError(f"bit_count must be a power of two, got {self.bit_count}")
        _check_whole("hash_count", self.hash_count, 1, self.bit_count)
        if len(self.salt) != 16:
            raise ValueError(f"salt must have 16 bytes, got {len(self.salt)}")
        _check_rule(self.key_rule)
        for name, least in ("capacity", 1), ("generation", 0), ("as_of", 0):
            if getattr(self, name) is not None:
                _check_whole(name, getattr(self, name), least, _MAX_WHOLE)
        if self.target_rate is not None:
            _check_rate("target_rate", self.target_rate)


def _host_name(text: str) -> str:
    name = text if text.isascii() else _punycode(text)
    if len(name) > _MAX_HOST_LENGTH or not re.fullmatch(r"[\w-]+(\.[\w-]+)*\.?", name, re.ASCII):
        raise ValueError(f"the key must be a host name, got {text!r}")
    return name.removesuffix(".").lower()


def _punycode(text: str) -> str:
    """Converts as a URL parser does (UTS #46), or raises where the result could differ.

    Python's own "idna" codec follows an older standard, and turns "faß" into "fass".
    """
    dotted = re.sub("[\u3002\uff0e\uff61]", ".", text)
    is_sure = all(c in "._-" or unicodedata.category(c)[0] in "LMN" for c in dotted)
    # Case folding would change these two letters, which a host name keeps.
    folded = (
        c if c in "\xdf\u03c2" else unicodedata.normalize("NFKC", c).casefold() for c in dotted
    )
    name = unicodedata.normalize("NFKC", "".join(folded))
    is_address = re.search(r"(^|\.)([0-9]+|0x[0-9a-f]*)\.?$", name)  # a parser rewrites it
    if (
        not is_sure
        or is_address
        or re.search(_UNSURE_IN_HOST, text)
        or len(name) > _MAX_HOST_LENGTH
    ):
        raise ValueError(f"the key must be a host name; if {text!r} is one, give it in punycode")
    return ".".join(
        label if label.isascii() else "xn--" + label.encode("punycode").decode()
        for label in name.split(".")
    )


# The next two use + - * / alone, in the order of the C++ core, so they round exactly as it does.


def _negative_log(x: float) -> float:
    result = 0.0
    while x < 0.5:
        result += _LN2
        x *= 2
    z = (1 - x) / (1 + x)
    term = 2 * z
    for odd in range(1, 40, 2):
        result += term / odd
        term *= z * z
    return result


def _expected_rate(m: int, k: int, key_count: int) -> float:
    fill, chance = 0.0, k / m  # 1 - (1 - k / m) ** key_count, by squaring
    for digit in reversed(f"{key_count:b}"):
        if digit == "1":
            fill += chance * (1 - fill)
        chance += chance * (1 - chance)
    if fill >= 1:
        return 1
    rate, base = 1.0, fill  # fill ** k
    for digit in reversed(f"{k:b}"):
        if digit == "1":
            rate *= base
        base *= base
    return rate + 4 * key_count / (m * m) * (1 + fill) / (1 - fill)


def _check_rate(name: str, rate: float) -> None:
    if not 0 < rate < 1:
        raise ValueError(f"{name} must be above 0 and below 1, got {rate}")


def _check_whole(name: str, value: object, least: int, most: int) -> None:
    if not isinstance(value, int) or isinstance(value, bool):
        raise TypeError(f"{name} must be an int, got {value!r}")
    if not least <= value <= most:
        raise ValueError(f"{name} must be from {least} to {most}, got {value}")


def _check_rule(rule: str) -> None:
    if rule not in KEY_RULES:
        raise ValueError(f"the key rule must be one of {KEY_RULES}, got {rule!r}")


def _stamp_field(value: int, present: int) -> int | None:
    if value and not present:
        raise ValueError("a stamp has a value but no flag")
    return value if present else None


def _checksum(content: bytes) -> bytes:
    return blake2b(content, digest_size=_CHECKSUM_SIZE).digest()


def _check_frame(file: bytes) -> None:
    if not file or not _MAGIC.startswith(file[:8]):
        raise FilterError("not-a-filter", "expected a bloomery filter")
    if len(file) >= 10 and int.from_bytes(file[8:10], "little") != _VERSION:
        raise FilterError("unsupported-version", "the file needs a newer reader")
    length = int.from_bytes(file[16:24], "little")
    if len(file) < max(length, _HEADER.size + _CHECKSUM_SIZE):
        raise FilterError("truncated", f"the file ends after {len(file)} bytes")
    if len(file) > length or _checksum(file[:-_CHECKSUM_SIZE]) != file[-_CHECKSUM_SIZE:]:
        raise FilterError("corrupt", "the file is damaged: its length or checksum does not match")
