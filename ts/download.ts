import { FilterError } from "./errors.js";

/** The body at `url`. Every failure is `download-failed`, unless the caller aborted. */
export async function download(url: string | URL, init?: RequestInit): Promise<Uint8Array> {
  let reason: string;
  let cause: unknown;
  try {
    const response = await fetch(url, init);
    if (response.ok) return new Uint8Array(await response.arrayBuffer());
    reason = `status ${response.status}`;
  } catch (error) {
    if (init?.signal?.aborted) throw error;
    reason = String((cause = error));
  }
  throw new FilterError("download-failed", `could not download ${url}: ${reason}`, { cause });
}
