// The ways in which producers make bytes of a key. docs/foreign.md has the same table.
import xxhash from "xxhash-wasm";
import { asText, int64Key, type ReadonlyFilter, utf8 } from "../../../foreign/index.js";

/** The seed of Spark's `xxhash64` function. */
const SPARK_SEED = 42n;

interface Encoding {
  /** Undefined if the text is not a value of the type. */
  encode(text: string): Uint8Array | undefined;
  /** For an integer type. */
  bits?: number;
  /** The bytes then go through Spark's `xxhash64`. */
  isHashed?: boolean;
  /** How a page makes such a key. */
  inPage: string;
}

/** Takes both the signed and the unsigned range, since Go has both. */
function integer(bits: number, order: "little" | "big", inPage: string): Encoding {
  const [min, max] = [-(2n ** BigInt(bits - 1)), 2n ** BigInt(bits) - 1n];
  function encode(text: string) {
    const value = /^[+-]?0*\d{1,20}$/.test(text.trim()) ? BigInt(text) : undefined;
    if (value === undefined || value < min || value > max) return undefined;
    const key = int64Key(value).slice(0, bits / 8);
    return order === "big" ? key.reverse() : key;
  }
  return { encode, bits, inPage };
}

const hashed = (encoding: Encoding): Encoding => ({
  ...encoding,
  isHashed: true,
  inPage: `int64Key(h64Raw(${encoding.inPage}, ${SPARK_SEED}n)), with xxhash-wasm`,
});

const int32 = integer(32, "little", "int64Key(id).slice(0, 4)");
const int64 = integer(64, "little", "int64Key(id)");

const ENCODINGS = {
  utf16: {
    encode: (text): Uint8Array => Buffer.from(text, "utf16le"),
    inPage: 'new Uint8Array(Uint16Array.from(text.split(""), (c) => c.charCodeAt(0)).buffer)',
  },
  int32,
  int64,
  "int32-be": integer(32, "big", `${int32.inPage}.reverse()`),
  "int64-be": integer(64, "big", `${int64.inPage}.reverse()`),
  "xxhash64-string": hashed({
    encode: (text) => utf8(text.replace(/\p{Cs}/gu, "?")),
    inPage: "utf8(text)",
  }),
  "xxhash64-int32": hashed(int32),
  "xxhash64-int64": hashed(int64),
} satisfies Record<string, Encoding>;

/** "string" is what `asText` does. */
export type KeyType = "string" | keyof typeof ENCODINGS;

export const KEY_TYPES = ["string", ...Object.keys(ENCODINGS)] as KeyType[];

export const encodingOf = (type: KeyType): Encoding | undefined =>
  type === "string" ? undefined : ENCODINGS[type];

let hashes: ReturnType<typeof xxhash> | undefined;

/** 0 or 1 for each text. One that is not a value of the type is absent, and goes to `onInvalid`. */
export async function queryAs(
  type: KeyType,
  filter: ReadonlyFilter,
  texts: string[],
  onInvalid?: (text: string) => void,
): Promise<Uint8Array> {
  const encoding = encodingOf(type);
  if (!encoding) return asText(filter).mightContainMany(texts);
  const hasher = encoding.isHashed && (await (hashes ??= xxhash()));
  return Uint8Array.from(texts, (text) => {
    const key = encoding.encode(text);
    if (key) return +filter.mightContain(hasher ? int64Key(hasher.h64Raw(key, SPARK_SEED)) : key);
    onInvalid?.(text);
    return 0;
  });
}
