import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const TOOLS = new URL("child-tools.js", import.meta.url);
const PAGES_IN_A_MIB = 16;

/**
 * Runs `scenario(bloomery, tools, input)` in a new process, so with a memory of its own, and
 * resolves to its result. The scenario goes there as text: it sees nothing of the test's scope.
 * `limitMiB` caps the core's memory, as a small device would. `flags` are for Node.
 */
export async function inChild(scenario, { entry = "bloomery", input, limitMiB, flags = [] } = {}) {
  const source = `
    import * as bloomery from ${JSON.stringify(entry)};
    import { limitArrayBuffers, toolsFor } from ${JSON.stringify(TOOLS)};
    ${entry.endsWith("no-wasm") && limitMiB ? `limitArrayBuffers(${limitMiB});` : ""}
    const result = await (${scenario})(bloomery, toolsFor(bloomery), ${JSON.stringify(input)});
    console.log(JSON.stringify(result));`;
  const limits = limitMiB ? [`--wasm-max-mem-pages=${limitMiB * PAGES_IN_A_MIB}`] : [];
  const options = { cwd: ROOT, timeout: 590_000 };
  const args = [...flags, ...limits, "--input-type=module", "--eval", source];
  const { stdout } = await promisify(execFile)(process.execPath, args, options);
  return JSON.parse(stdout);
}
