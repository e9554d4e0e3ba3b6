import { FilterError } from "./errors.js";
import { checkSignal } from "./signal.js";

/** The body at `url`. Every failure is `download-failed`, unless the caller aborted. */
export async function download(url: string | URL, init?: RequestInit): Promise<Uint8Array> {
  const signal = checkSignal(init?.signal);
  try {
    const response = await fetch(url, init);
    if (!response.ok) throw new Error(`status ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    if (signal?.aborted) throw cause;
    throw new FilterError("download-failed", `${url} did not load (${String(cause)})`, { cause });
  }
}
