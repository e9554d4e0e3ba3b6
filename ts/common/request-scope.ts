/**
 * True in Cloudflare Workers and runtimes like it. There, a promise that waits for I/O belongs to
 * the request that made it, and never settles once that request has ended. So one call must never
 * wait for the work of another.
 */
export function isRequestScoped(): boolean {
  return "WebSocketPair" in globalThis || "EdgeRuntime" in globalThis;
}
