// A page in the back/forward cache runs no code, but its transactions can keep their locks (WebKit)
// or never finish (Firefox). So work stops when the page enters the cache, and starts again after.

const running = new Set<() => void>();
let isWatching = false;
let restored: Promise<void> | undefined;

/** While the page is in the cache, or about to enter it: a promise of its return. */
export function whenRestored(): Promise<void> | undefined {
  if (!isWatching && typeof document !== "undefined") watch();
  return restored;
}

/** Calls `interrupt` when the page enters the cache. Returns a function that cancels this. */
export function onCached(interrupt: () => void): () => void {
  if (isWatching) running.add(interrupt);
  return () => running.delete(interrupt);
}

function watch(): void {
  isWatching = true;
  let restore: (() => void) | undefined;
  addEventListener("pagehide", ({ persisted }) => {
    if (!persisted) return;
    restored ??= new Promise((resolve) => (restore = resolve));
    for (const interrupt of running) interrupt();
  });
  addEventListener("pageshow", () => {
    restored = undefined;
    restore?.();
  });
}
