// A download that is limited in time and in size.
import { FilterError } from "../common/errors.js";
import { type Limits, within } from "./deadline.js";

/** Downloads `url` and hands the body to `accept`. Every failure names the address. */
export async function downloadWithin<T>(
  url: string,
  cache: RequestCache,
  maxBytes: number,
  limits: Limits,
  accept: (bytes: Uint8Array, finalUrl: string) => T,
): Promise<T> {
  const { bytes, finalUrl } = await within(limits, `fetching ${url}`, async (signal) => {
    try {
      const response = await fetch(url, { ...cacheOptions(url, cache), signal });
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
function cacheOptions(url: string, wanted: RequestCache): RequestInit {
  if (wanted === "default") return {};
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
  // React Native's `fetch` has no streams. It has received the whole body by now.
  if (!response.body) return new Uint8Array(await response.arrayBuffer()).subarray(0, maxBytes + 1);
  const reader = response.body.getReader();
  const chunks: Uint8Array[] = [];
  let length = 0;
  while (length <= maxBytes) {
    const { value } = await reader.read();
    if (!value) break;
    chunks.push(value);
    length += value.length;
  }
  await reader.cancel();
  const bytes = new Uint8Array(length);
  let at = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  return bytes;
}
