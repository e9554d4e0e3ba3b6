// Pinned programs from conda-forge, each in a prefix of its own in the cache.
import { cached, finished } from "./cache.js";
import { run, SetupError, which } from "./process.js";

/**
 * The prefix that holds `name` at `version`; undefined if it needs installing and conda is absent
 * or fails, as it does where conda-forge has no such package for the processor.
 * @param {string} name
 * @param {string} version
 * @returns {string | undefined}
 */
export function condaPrefix(name, version) {
  const entry = `${name}-${version}`;
  const conda = which("micromamba", "mamba", "conda");
  if (!conda) return finished(entry);
  try {
    return cached(entry, (prefix) => {
      const channel = ["--override-channels", "-c", "conda-forge"];
      run(conda, ["create", "-y", "-p", prefix, ...channel, `${name}=${version}`]);
    });
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    console.error(`Passing over conda-forge: ${error.message}`);
    return undefined;
  }
}
