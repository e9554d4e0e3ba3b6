// Builds the tutorial into web-demo/dist, unless nothing that it is made from has changed.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { root, SetupError, task } from "./process.js";
import { unlessFresh } from "./incremental.js";

const paths = {
  inputs: ["web-demo", "scripts", "ts", "dist", "package-lock.json", "tsconfig.base.json"],
  outputs: ["web-demo/dist"],
};

await task(async () => {
  if (!existsSync(join(root, "dist", "index.js"))) {
    throw new SetupError("The tutorial needs the package. Run `npm run build`, which builds both.");
  }
  await unlessFresh("tutorial", paths, async () => {
    // Under any other value that a shell or a CI system has set, Vite builds for development.
    process.env.NODE_ENV = "production";
    const { build } = await import("vite");
    await build({ root: join(root, "web-demo"), logLevel: "warn" });
  });
});
