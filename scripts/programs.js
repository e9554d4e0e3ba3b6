// Where the machine's browsers are. It imports no dependency, so it works before any is installed.
import { existsSync, readdirSync } from "node:fs";
import { which } from "./process.js";

export const findChromium = () =>
  process.env.CHROMIUM ?? which("chromium", "chromium-browser", "google-chrome");

export const findFirefox = () => process.env.FIREFOX ?? which("firefox-esr", "firefox");

/** WebKitGTK's MiniBrowser, which Debian keeps off the PATH. */
export const findWebKit = () =>
  process.env.WEBKIT ??
  (existsSync("/usr/lib") ? readdirSync("/usr/lib") : [])
    .flatMap((arch) =>
      ["4.1", "4.0"].map((api) => `/usr/lib/${arch}/webkit2gtk-${api}/MiniBrowser`),
    )
    .find(existsSync);
