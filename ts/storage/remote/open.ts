import { checkObject, describe, wrongType } from "../../checks.js";
import { defaultTimeoutMs } from "../database.js";
import { checkTimeout } from "../deadline.js";
import { RemoteFilter, type RemoteFilterOptions } from "./remote-filter.js";
import { RemoteCache } from "./cache.js";

/**
 * Opens the filter that `bloomery publish` described in the manifest at `url`. With a stored copy
 * it resolves at once, offline too, and revalidates in the background. With none it resolves after
 * the download, or rejects as `refresh` does: it never falls back to an empty filter.
 *
 * @example
 * const remote = await openRemoteFilter("/filters/domains/manifest.json", {
 *   onUpdate: (filter) => guard.use(filter),
 * });
 */
export async function openRemoteFilter(
  url: string | URL,
  options: RemoteFilterOptions = {},
): Promise<RemoteFilter> {
  return RemoteFilter.open(absolute(url), options);
}

/** Deletes the stored copy for `url`, so that the next opening accepts any generation. */
export async function deleteRemoteFilter(
  url: string | URL,
  options: Pick<RemoteFilterOptions, "timeoutMs"> = {},
): Promise<void> {
  const timeoutMs = checkTimeout(checkObject("options", options).timeoutMs) ?? defaultTimeoutMs();
  const stored = new RemoteCache(absolute(url));
  try {
    await stored.delete({ timeoutMs });
  } finally {
    stored.close();
  }
}

/** The address as `fetch` would resolve it, which also names the stored copy. */
function absolute(url: string | URL): string {
  if (typeof url !== "string" && !(url instanceof URL)) {
    throw wrongType("url", "a string or a URL", url);
  }
  const base = globalThis.document?.baseURI ?? globalThis.location?.href;
  try {
    const resolved = new URL(url, base);
    resolved.hash = "";
    return resolved.href;
  } catch (cause) {
    const expected = base ? "a valid address" : "an absolute address where there is no page";
    throw new RangeError(`url must be ${expected}, got ${describe(url)}`, { cause });
  }
}
