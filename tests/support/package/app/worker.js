// Runs as a web worker and as a service worker.
import { tryEntries } from "./entries.js";

addEventListener("message", async ({ ports: [port] }) => port.postMessage(await tryEntries()));
