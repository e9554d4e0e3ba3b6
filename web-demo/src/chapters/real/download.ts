// The `fetchFilter` that the loader from bloomery/vite calls (see `switchableEngine` in
// vite.config.js). The loader takes no signal, so this is where a download that hangs is stopped.
import { fetchFilter as fetchWithEngine } from "bloomery";

let controller: AbortController | undefined;

export function fetchFilter(url: string, init?: RequestInit) {
  controller = new AbortController();
  return fetchWithEngine(url, { ...init, signal: controller.signal });
}

export function abortDownload(): void {
  controller?.abort();
}
