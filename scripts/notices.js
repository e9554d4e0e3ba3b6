// dist/NOTICES.txt: the licences of all that is compiled or bundled in, taken from the sources.
import { readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { output, root, SetupError } from "./process.js";

/** @param {string[]} parts */
const read = (...parts) => readFileSync(join(...parts), "utf8").trim();

/**
 * @param {import("./emscripten.js").Toolchain} toolchain
 * @param {string} file Where the notices of the compiled core go.
 */
export function writeCoreNotices(toolchain, file) {
  const folders = output(process.execPath, [join(root, "scripts/sources.js")]);
  if (!folders) throw new SetupError("The hash sources are missing: run scripts/sources.js");
  const [, xxhash] = folders.split(";");
  const emscripten = dirname(realpathSync(toolchain.emcmake));
  /** @param {string} text */
  const openingComment = (text) => text.slice(0, text.indexOf("*/") + 2);
  const notices = [
    section("xxHash", openingComment(read(xxhash, "xxhash.h"))),
    section("Emscripten", read(emscripten, "LICENSE")),
    section("musl", read(emscripten, "system/lib/libc/musl/COPYRIGHT")),
    section("libc++ and compiler-rt", read(emscripten, "system/lib/libcxx/LICENSE.TXT")),
  ];
  writeFileSync(file, notices.join(""));
}

/**
 * @param {string} coreNotices What writeCoreNotices wrote.
 * @param {string[]} bundled Files that went into any bundle.
 */
export function writeNotices(coreNotices, bundled) {
  const folders = bundled.flatMap(
    (path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  );
  const notices = [...new Set(folders)].sort().map((folder) => {
    const licence = readdirSync(join(root, folder)).find((name) => /^licen[cs]e/i.test(name));
    if (!licence) throw new SetupError(`${folder} is bundled, but has no licence file.`);
    const name = folder.replace(/^.*node_modules\//, "");
    return section(name, read(root, folder, licence));
  });
  writeFileSync(join(root, "dist/NOTICES.txt"), `${read(coreNotices)}\n\n${notices.join("")}`);
}

/**
 * @param {string} title
 * @param {string} text
 */
function section(title, text) {
  return `${title}\n${"=".repeat(title.length)}\n\n${text}\n\n`;
}
