// Folders that `bloomery publish` wrote, for a test's host to serve.
import { execFile } from "node:child_process";
import { cp, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { BloomFilter, utf8 } from "bloomery";
import { root as checkout } from "../../scripts/process.js";

/** A filter file with 100 keys for each of the days 1 to `days`: `day1-0`, `day1-1` and so on. */
export function fileOfDays(
  days,
  stamp = { generation: days, asOf: Date.now() },
  Kind = BloomFilter,
) {
  const filter = Kind.forCapacity({ capacity: 20_000, falsePositiveRate: 1e-6 });
  for (let day = 1; day <= days; day++) {
    for (let i = 0; i < 100; i++) filter.add(utf8(`day${day}-${i}`));
  }
  return filter.serialize(stamp);
}

/**
 * Runs the real `bloomery publish` on each file in turn, keeping three. Resolves to `folders`, the
 * host's folder as it was after each, and `remove`.
 */
export async function publishAll(files) {
  const root = await mkdtemp(join(tmpdir(), "bloomery-storage-"));
  const [input, live] = [join(root, "input.bloom"), join(root, "live")];
  const folders = [];
  for (const file of files) {
    await writeFile(input, file);
    const command = [join(checkout, "dist/cli.js"), "publish", input, "--to", live, "--keep", "3"];
    await promisify(execFile)(process.execPath, command);
    folders.push(join(root, String(folders.length)));
    await cp(live, folders.at(-1), { recursive: true });
  }
  return { folders, remove: () => rm(root, { recursive: true }) };
}
