// Where the machine's browsers are. It imports no dependency, so it works before any is installed.
import { which } from "./process.js";

export const findChromium = () =>
  process.env.CHROMIUM ?? which("chromium", "chromium-browser", "google-chrome");

export const findFirefox = () => process.env.FIREFOX ?? which("firefox-esr", "firefox");
