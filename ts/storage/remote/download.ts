import { applyPatch, FilterError } from "../../index.js";
import { type VerifiedFile, verify } from "./verified-file.js";
import { type Limits, throwIfAborted, within } from "../deadline.js";
import { filterFileName, type Manifest, parseManifest, patchFileName } from "./manifest.js";
import type { Report } from "../report.js";

const MAX_MANIFEST_BYTES = 1 << 20;

/** A manifest, and its address after any redirect: the files lie beside that. */
export interface Offer extends Manifest {
  url: string;
}

export function fetchManifest(url: string, limits: Limits): Promise<Offer> {
  // "no-cache" revalidates, whatever lifetime the host gave the manifest.
  return download(url, "no-cache", MAX_MANIFEST_BYTES, limits, (bytes, finalUrl) => ({
    ...parseManifest(new TextDecoder().decode(bytes)),
    url: finalUrl,
  }));
}

/** Fetches the newest file: as a patch to `base` if the host has one that works, else whole. */
export async function fetchCurrent(
  { current, previous, url }: Offer,
  base: VerifiedFile | undefined,
  limits: Limits,
  report: Report,
): Promise<VerifiedFile> {
  // "no-store": an error page cached under a name that never changes would block every retry.
  const get = (name: string, size: number, toFile: (bytes: Uint8Array) => Uint8Array) =>
    download(new URL(name, url).href, "no-store", size, limits, (bytes) =>
      verify(toFile(bytes), current),
    );

  const patchSize = previous.find((file) => file.checksum === base?.release.checksum)?.patchSize;
  if (base && patchSize !== undefined && patchSize < current.size) {
    const name = patchFileName(base.release.checksum, current.checksum);
    try {
      return await get(name, patchSize, (patch) => applyPatch(base.file, patch));
    } catch (error) {
      throwIfAborted(limits);
      report(error);
    }
  }
  return get(filterFileName(current.checksum), current.size, (file) => file);
}

/** Downloads `url` and hands the body to `accept`. Every failure names the address. */
async function download<T>(
  url: string,
  cache: RequestCache,
  maxBytes: number,
  limits: Limits,
  accept: (bytes: Uint8Array, finalUrl: string) => T,
): Promise<T> {
  const { bytes, finalUrl } = await within(limits, `fetching ${url}`, async (signal) => {
    try {
      const response = await fetch(url, { ...bypassCache(url, cache), signal });
      if (!response.ok) {
        await response.body?.cancel();
        throw new Error(`the server answered ${response.status}`);
      }
      return { bytes: await readBody(response, maxBytes), finalUrl: response.url || url };
    } catch (cause) {
      const message = `could not fetch ${url}: ${(cause as Error).message}`;
      throw new FilterError("download-failed", message, { cause });
    }
  });
  try {
    return accept(bytes, finalUrl);
  } catch (cause) {
    if (!(cause instanceof FilterError)) throw cause;
    throw new FilterError(cause.code, `${url}: ${cause.message}`, { cause });
  }
}

/**
 * Cloudflare Workers refuse the mode "no-cache" with a compatibility date before 2025-08-07, and
 * every mode before 2024-11-11. Browsers never get the headers, which would need a CORS preflight.
 */
function bypassCache(url: string, wanted: RequestCache): RequestInit {
  for (const cache of [wanted, "no-store"] as const) {
    try {
      new Request(url, { cache });
      return { cache };
    } catch {
      // Try the next way.
    }
  }
  return { headers: { "cache-control": "no-cache", pragma: "no-cache" } };
}

/** Stops once past `maxBytes`. What has come by then is enough to say what is wrong with it. */
async function readBody(response: Response, maxBytes: number): Promise<Uint8Array> {
  const reader = response.body?.getReader();
  const chunks: Uint8Array[] = [];
  let length = 0;
  while (reader && length <= maxBytes) {
    const { value } = await reader.read();
    if (!value) break;
    chunks.push(value);
    length += value.length;
  }
  await reader?.cancel();
  const bytes = new Uint8Array(length);
  let at = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  return bytes;
}
