// Too slow for `npm test`: it feeds the command 100 million lines.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { root } from "../../scripts/process.js";

function* endlessList() {
  const piece = Buffer.from("a\n".repeat(2 ** 15));
  for (;;) yield piece;
}

test("an endless list is refused at the entry limit, with a small heap", async () => {
  const args = ["--max-old-space-size=128", join(root, "dist/cli.js"), "build", "-", "-o", "-"];
  const child = spawn(process.execPath, args, {
    stdio: ["pipe", "ignore", "pipe"],
    timeout: 500_000,
  });
  const [[status], message] = await Promise.all([
    once(child, "close"),
    text(child.stderr),
    pipeline(endlessList(), child.stdin).catch(() => {}), // It ends when the command stops reading.
  ]);
  expect([status, message]).toEqual([
    2,
    expect.stringMatching(/line 100,000,001: .*at most 100,000,000 entries/),
  ]);
});
