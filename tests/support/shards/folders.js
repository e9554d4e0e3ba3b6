// Folders of shards that a test file builds once, and a host that serves a fresh copy to each test.
import { execFile } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { serve, staticFiles } from "../server.js";
import { manifestOf, shardNumber } from "./files.js";

const DIST = fileURLToPath(new URL("../../../dist", import.meta.url));

export const KEYS = Array.from({ length: 10_000 }, (_, i) => `key-${i}`);

/** Runs `bloomery shard` on these keys, into shards of about 600 keys. */
export function shardInto(folder, keys, ...flags) {
  const args = [join(DIST, "cli.js"), "shard", "-", "--to", folder, "--shard-bytes", "1024"];
  const running = promisify(execFile)(process.execPath, [...args, ...flags]);
  running.child.stdin.end(keys.join("\n"));
  return running;
}

/** Serves `host.folder` as /shards/. It starts as generation 1; `host.next` is generation 2. */
export function useHost() {
  let scratch, server;
  const host = {
    /** A member that is in this shard of generation 1. */
    keyIn: (number) => KEYS.find((key) => shardNumber(Buffer.from(key), host.manifest) === number),
    /** As a host does that keeps nothing of the deployment before. */
    deploy(folder) {
      rmSync(host.folder, { recursive: true, force: true });
      cpSync(folder, host.folder, { recursive: true });
    },
  };

  beforeAll(async () => {
    scratch = mkdtempSync(join(tmpdir(), "bloomery-test-"));
    for (const name of ["first", "next", "folder"]) host[name] = join(scratch, name);
    await shardInto(host.first, KEYS, "--generation", "1");
    await shardInto(host.next, [...KEYS, "added"], "--generation", "2");
    host.manifest = manifestOf(host.first);
  });
  afterAll(() => rmSync(scratch, { recursive: true }));

  beforeEach(async () => {
    host.deploy(host.first);
    // `intercept` returns true if it has taken the request.
    Object.assign(host, { requests: [], headers: {}, intercept: () => false });
    host.answer = (request, response) =>
      staticFiles({ "/shards/": host.folder, "/dist/": DIST }, host.headers)(request, response);
    server = await serve((request, response) => {
      if (request.url === "/") return response.setHeader("content-type", "text/html").end();
      if (request.url.startsWith("/shards/")) host.requests.push(request.url.split("/").at(-1));
      if (!host.intercept(request, response)) host.answer(request, response);
    });
    host.origin = server.url;
    host.url = `${server.url}/shards/manifest.json`;
  });
  afterEach(() => server.close());
  return host;
}
