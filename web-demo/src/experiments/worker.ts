import { startEngine } from "../engine.js";
import { DownloadError } from "../on-demand.js";
import { experiments, type Name, type Reply } from "./catalogue.js";
import type { Experiment } from "./measure.js";

const REPORT_EVERY_MS = 250;
const reply = (message: Reply) => postMessage(message);

async function run(name: Name, settings: never): Promise<void> {
  await startEngine();
  const steps: Experiment<unknown> = experiments[name](settings);
  let reportedAt = performance.now();
  for (;;) {
    const step = await steps.next();
    if (step.done) return reply({ result: step.value });
    if (performance.now() - reportedAt < REPORT_EVERY_MS) continue;
    reportedAt = performance.now();
    reply({ progress: step.value.progress, partial: step.value.partial?.() });
  }
}

addEventListener("message", ({ data }: MessageEvent<{ name: Name; settings: never }>) => {
  run(data.name, data.settings).catch((error: Error) =>
    reply({ error: error instanceof DownloadError ? undefined : error.message }),
  );
});
