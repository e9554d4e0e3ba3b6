// Keeps a linked chapter in place while the figures above it load and grow. A browser's own scroll
// anchoring does not: Safari has none, and others may anchor to the end of the chapter before.

let held: { heading: HTMLElement; scrollY: number; pageHeight: number } | undefined;

function hold(heading: HTMLElement | null): void {
  heading?.scrollIntoView({ behavior: "instant" });
  held = heading ? { heading, scrollY, pageHeight: document.body.offsetHeight } : undefined;
}

const headingAt = (hash: string) => document.getElementById(hash.slice(1));

/** Call it once, after the page is rendered. */
export function holdLinkedChapters(): void {
  // The browser looked for the linked chapter before there was one. A reload keeps its own place.
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (visit?.type === "navigate") hold(headingAt(location.hash));

  new ResizeObserver(() => held && hold(held.heading)).observe(document.body);

  addEventListener("click", ({ target, ctrlKey, metaKey, shiftKey }) => {
    const link = (target as Element).closest<HTMLAnchorElement>('a[href^="#"]');
    if (link && !ctrlKey && !metaKey && !shiftKey) hold(headingAt(link.hash));
  });

  // The reader takes over by using the page, or by scrolling it in any other way.
  for (const type of ["wheel", "pointerdown", "keydown", "input"]) {
    addEventListener(type, () => hold(null), { passive: true });
  }
  addEventListener("scroll", () => {
    if (held?.pageHeight === document.body.offsetHeight && held.scrollY !== scrollY) hold(null);
  });
}
