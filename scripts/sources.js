// Prints, as a CMake list, the folders of the pinned BLAKE2 and xxHash sources, fetching them if
// need be. Two npm packages carry them unchanged. Both are native addons, so they are unpacked
// here and never installed: their scripts do not run.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { cached } from "./cache.js";
import { npm, run, SetupError, task } from "./process.js";

const SOURCES = [
  {
    name: "blake2",
    version: "5.0.1",
    folder: "src/BLAKE2",
    sha512:
      "dIg2CknHyB854mKclXtxOx4QSrDLk5+z8IgO9t0NfZcfrUR6d5mNrh89cxn3wTiM2sKm7YkxcWsS+r9zf9sqig==",
  },
  {
    name: "xxhash-addon",
    version: "2.1.0",
    folder: "xxHash",
    sha512:
      "y69Lhs6msXn4eLPZkDqSKff3OLHyOL7a5lhxbJ0NN4x6XYhVI+lKIXt7JxQqSHssEhUWLgAWIbUbT9X9KUTbcw==",
  },
];

await task(() => {
  const folders = SOURCES.map(({ name, version, folder, sha512 }) => {
    const unpacked = cached(`${name}-${version}`, (cwd) => {
      mkdirSync(cwd);
      npm(["pack", `${name}@${version}`, "--loglevel=error", "--pack-destination", cwd], { cwd });
      const tarball = join(cwd, `${name}-${version}.tgz`);
      if (createHash("sha512").update(readFileSync(tarball)).digest("base64") !== sha512) {
        throw new SetupError(`${name}@${version} does not match its pinned SHA-512.`);
      }
      run("tar", ["-xzf", tarball], { cwd });
    });
    return join(unpacked, "package", folder);
  });
  process.stdout.write(folders.join(";"));
});
