// Keeps the calculator's settings and the page's address in step.
import { useEffect, useRef, useState } from "preact/hooks";
import { OPTION_NAMES } from "./options.js";
import { parseCapacity, parseRate, type Settings } from "./settings.js";

/** Browsers limit how often the address may change, and a slider changes it very often. */
const WRITE_DELAY_MS = 150;

function readAddress(): Settings {
  const query = new URLSearchParams(location.search);
  return {
    capacity: query.get("capacity") ?? "1,000,000",
    rate: query.get("rate") ?? "0.1%",
    kind: OPTION_NAMES.find((name) => name === query.get("kind")) ?? "bloom",
  };
}

function writeAddress(settings: Settings, hash: string): void {
  const capacity = parseCapacity(settings.capacity);
  const rate = parseRate(settings.rate);
  if (!capacity || !rate) return;
  const address = new URL(location.href);
  for (const [name, value] of Object.entries({ capacity, rate, kind: settings.kind })) {
    address.searchParams.set(name, `${value}`);
  }
  address.hash = hash;
  history.replaceState(null, "", address);
}

/** The settings, and a function that changes some of them. `chapter` is the calculator's id. */
export function useSettingsInAddress(chapter: string) {
  const [settings, setSettings] = useState(readAddress);
  const knownQuery = useRef(location.search);
  const timer = useRef(0);

  useEffect(() => {
    // Back and Forward bring other settings. A link to a chapter fires this event too, but does not.
    function follow() {
      if (location.search === knownQuery.current) return;
      clearTimeout(timer.current);
      knownQuery.current = location.search;
      setSettings(readAddress());
    }
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, []);

  function change(changes: Partial<Settings>) {
    const next = { ...settings, ...changes };
    const { hash } = location;
    setSettings(next);
    clearTimeout(timer.current);
    timer.current = window.setTimeout(() => {
      // The reader may have followed a link in the meantime.
      writeAddress(next, location.hash === hash ? chapter : location.hash);
      knownQuery.current = location.search;
    }, WRITE_DELAY_MS);
  }

  return [settings, change] as const;
}
