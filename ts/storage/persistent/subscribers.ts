import type { Report } from "../report.js";

/** The listeners of one open filter. */
export class Subscribers {
  /** Each is wrapped, so that one function can subscribe twice and stop each separately. */
  readonly #subscriptions = new Set<{ listener: () => unknown }>();
  readonly #report: Report;

  constructor(report: Report) {
    this.#report = report;
  }

  get isEmpty(): boolean {
    return this.#subscriptions.size === 0;
  }

  add(listener: () => unknown): () => void {
    const subscription = { listener };
    this.#subscriptions.add(subscription);
    return () => void this.#subscriptions.delete(subscription);
  }

  /** A listener that throws or rejects is reported, and the others are still called. */
  notify(): void {
    if (this.isEmpty) return;
    for (const subscription of [...this.#subscriptions]) {
      if (!this.#subscriptions.has(subscription)) continue; // An earlier listener stopped it.
      const { listener } = subscription;
      new Promise((resolve) => resolve(listener())).catch(this.#report);
    }
  }

  clear(): void {
    this.#subscriptions.clear();
  }
}
