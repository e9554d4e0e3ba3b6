// Jest's transform for the files of ts/: it removes the types.
import { transformSync } from "esbuild";

export default {
  process: (source, sourcefile) =>
    transformSync(source, { sourcefile, loader: "ts", target: "es2022", sourcemap: true }),
};
