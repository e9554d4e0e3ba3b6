import { chromium } from "playwright-core";
import { findChromium } from "../../scripts/programs.js";

/** Starts the machine's Chromium (or the one named by $CHROMIUM), headless. */
export function launchChromium(args = []) {
  const executablePath = findChromium();
  if (!executablePath) throw new Error("Install Chromium, or set CHROMIUM to its path.");
  return chromium.launch({ executablePath, args: ["--disable-quic", ...args] });
}
