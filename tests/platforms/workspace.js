// The tools of package.json here are large, so they go into the per-user cache and not into the
// checkout. Sample projects are made beside them, and find them as a parent's dependencies.
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { cpSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { cached } from "../../scripts/cache.js";
import { npm, root } from "../../scripts/process.js";
import { createProject, execute } from "../support/package/install.js";
import { serve } from "../support/server.js";

const here = join(root, "tests/platforms");

/** The folder that has the tools in its node_modules. */
export function installTools() {
  const lock = createHash("sha256").update(readFileSync(join(here, "package-lock.json")));
  return cached(`platform-tools-${lock.digest("hex").slice(0, 12)}`, (cwd) => {
    mkdirSync(cwd);
    for (const name of ["package.json", "package-lock.json"]) {
      cpSync(join(here, name), join(cwd, name));
    }
    npm(["ci", "--ignore-scripts", "--include=dev", "--no-audit", "--no-fund"], { cwd });
  });
}

/** A program from the package.json here, and one from the checkout's own. */
export const tool = (name) => join(installTools(), "node_modules/.bin", name);
export const ownTool = (name) => join(root, "node_modules/.bin", name);

const env = {
  ...process.env,
  NODE_ENV: undefined, // Jest's "test" would change what bundlers do
  NO_COLOR: "1",
  // No tool may call home.
  DO_NOT_TRACK: "1",
  DENO_NO_UPDATE_CHECK: "1",
  NEXT_TELEMETRY_DISABLED: "1",
  NEXT_IGNORE_INCORRECT_LOCKFILE: "1",
};

/**
 * For the tests around it: a project with the packed package installed and the files of
 * apps/`name`, if a name is given.
 */
export function sampleApp(name) {
  const app = {
    cwd: undefined,
    run: (program, ...args) => execute(program, args, { cwd: app.cwd, env }),

    /** Starts a server, whose last argument is to be a port, and calls `use` with its address. */
    async serving(program, args, use) {
      const { url, close } = await serve(() => {});
      await close();
      const options = { cwd: app.cwd, env, stdio: ["ignore", "pipe", "inherit"] };
      const server = spawn(program, [...args, new URL(url).port], options);
      const ended = once(server, "exit");
      try {
        await new Promise((resolve, reject) => {
          server.stdout.on("data", (text) => String(text).includes(url) && resolve());
          ended.then(() => reject(new Error(`${program} ended before it served`)), reject);
        });
        return await use(url);
      } finally {
        server.kill();
        await ended;
      }
    },
  };
  beforeAll(async () => {
    app.cwd = await createProject({ parent: installTools() });
    if (name) cpSync(join(here, "apps", name), app.cwd, { recursive: true });
  });
  afterAll(() => rmSync(app.cwd, { recursive: true }));
  return app;
}
