import { buildSync } from "esbuild";
import { gzipSync } from "node:zlib";
import { root } from "../../scripts/process.js";

/** What a page downloads for these imports: the minified bundle, and its size after gzip. */
export function bundleOf(names, entry = "bloomery") {
  const [{ contents }] = buildSync({
    stdin: { contents: `export ${names} from "${entry}";`, resolveDir: root },
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
  }).outputFiles;
  return { contents, gzipped: gzipSync(contents).length };
}
