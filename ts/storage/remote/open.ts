import { checkObject } from "../../common/checks.js";
import { absolute } from "../../network/address.js";
import { defaultTimeoutMs } from "../database.js";
import { checkTimeout } from "../../network/deadline.js";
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
