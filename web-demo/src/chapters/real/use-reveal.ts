import { useLayoutEffect, useRef } from "preact/hooks";

/**
 * On a phone, what follows a press may be out of view. After `reveal`, this scrolls to `area` at
 * once, and again when its content `isReady`, unless the reader has gone elsewhere by then.
 */
export function useReveal(isReady: boolean) {
  const area = useRef<HTMLDivElement>(null);
  const next = useRef<"start" | "result" | undefined>(undefined);

  useLayoutEffect(() => {
    if (!next.current || (next.current === "result" && !isReady)) return;
    const { top, bottom } = area.current!.getBoundingClientRect();
    if (next.current === "start" || (bottom > 0 && top < innerHeight))
      area.current!.scrollIntoView({ block: "nearest" });
    next.current = isReady ? undefined : "result";
  });

  return { area, reveal: () => void (next.current = "start") };
}
