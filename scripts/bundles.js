// The JavaScript files of dist/.
import { build } from "esbuild";
import { chmodSync, copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { root } from "./process.js";
import { inlineModule } from "./inline.js";

const dist = join(root, "dist");

/** @typedef {import("esbuild").Plugin} Plugin */

/**
 * Supplies the modules of ts/engine/generated.d.ts, and the way in which the core starts.
 * @param {string} core A folder in build/.
 * @param {string} start A file in ts/engine.
 * @returns {Plugin}
 */
function engine(core, start) {
  // Emscripten's own wrapper mentions import.meta, which CommonJS lacks.
  const glue = readFileSync(join(root, "build", core, "core.js"), "utf8");
  /** @type {Record<string, () => string>} */
  const sources = {
    "generated:glue": () => `export default function (Module) {\n${glue}\nreturn Module;\n}`,
    "generated:wasm-text": () => inlineModule(readFileSync(join(root, "build", core, "core.wasm"))),
  };
  return {
    name: "engine",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^\.\/start\.js$/ }, () => ({ path: join(root, "ts/engine", start) }));
      onResolve({ filter: /^generated:/ }, ({ path }) =>
        path in sources ? { path, namespace: "core" } : { path: "./core.wasm", external: true },
      );
      onLoad({ filter: /./, namespace: "core" }, ({ path }) => ({ contents: sources[path]() }));
    },
  };
}

/**
 * Leaves ts/index.ts out, so that all entries share one engine and one FilterError.
 * @param {string} path
 * @param {string} [source] Another entry to leave out instead.
 * @returns {Plugin}
 */
function mainEntry(path, source = "ts/index.js") {
  return {
    name: "main-entry",
    setup({ onResolve }) {
      onResolve({ filter: /^\..*\/index\.js$/ }, (found) =>
        join(found.resolveDir, found.path) === join(root, source)
          ? { path, external: true }
          : undefined,
      );
    },
  };
}

/**
 * @param {string} source
 * @param {string} file
 * @param {Plugin} plugin
 * @param {import("esbuild").BuildOptions} [options]
 * @returns {Promise<import("esbuild").Metafile>}
 */
async function bundle(source, file, plugin, options) {
  const isCommonJs = file.endsWith(".cjs");
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: [source],
    outfile: resolve(dist, file),
    bundle: true,
    format: isCommonJs ? "cjs" : "esm",
    platform: isCommonJs ? "node" : "neutral", // "node" lists the exports where Node can see them
    target: "es2022",
    logLevel: "warning",
    plugins: [plugin],
    ...options,
    metafile: true,
  });
  return metafile;
}

/**
 * webpack takes a class with a computed member name, such as `[Symbol.iterator]`, for a side effect,
 * and would keep it and the engine in an app that uses neither. This marks each one as pure.
 * @param {string} file
 */
function markClassesPure(file) {
  const topLevelClass = /^var (\w+) = class( _\w+)?( [^]*?^\});$/gm;
  const text = readFileSync(file, "utf8").replace(topLevelClass, (statement, name, alias, rest) =>
    /^ {2}(get |\*)?\[/m.test(rest)
      ? `var ${name} = /* @__PURE__ */ (() => class ${alias?.trim() ?? name}${rest})();`
      : statement,
  );
  writeFileSync(file, text);
}

/**
 * An entry as ESM and as CommonJS. Node's `import` gets a third file that passes on the second, so
 * a program that both imports and requires the package still has one engine.
 * @param {string} source
 * @param {string} name
 * @param {(extension: string) => Plugin} plugin
 */
async function entry(source, name, plugin) {
  const { outputs } = await bundle(source, `${name}.js`, plugin("js"));
  markClassesPure(join(dist, `${name}.js`));
  await bundle(source, `${name}.cjs`, plugin("cjs"));
  const names = Object.values(outputs)[0].exports.join(", ");
  writeFileSync(join(dist, `${name}.node.js`), `export { ${names} } from "./${name}.cjs";\n`);
}

/**
 * The main entry on another build of the core, for the benchmark.
 * @param {string} core A folder in build/.
 * @param {string} file
 */
export async function bundleWithCore(core, file) {
  await bundle("ts/index.ts", file, engine(core, "start.ts"));
}

/**
 * An entry for Node alone: CommonJS, and a file that passes it on to `import`.
 * @param {string} name Its folder in ts/.
 * @param {Plugin} plugin
 * @param {string} passOn The ES module's source.
 */
async function nodeEntry(name, plugin, passOn) {
  await bundle(`ts/${name}/index.ts`, `${name}.cjs`, plugin);
  writeFileSync(join(dist, `${name}.js`), passOn);
}

/** @returns {Promise<string[]>} The files that went into the command. */
export async function writeBundles() {
  await entry("ts/index.ts", "index", () => engine("wasm", "start.ts"));
  await entry("ts/index.ts", "no-wasm", () => engine("no-wasm", "start-no-wasm.ts"));
  await bundle("ts/index.ts", "workerd.js", engine("wasm", "start-workerd.ts"));
  copyFileSync(join(root, "build/wasm/core.wasm"), join(dist, "core.wasm"));

  const storage = "ts/storage/index.ts";
  await entry(storage, "storage", (extension) => mainEntry(`./index.${extension}`));
  await entry(storage, "no-wasm-storage", (extension) => mainEntry(`./no-wasm.${extension}`));
  await bundle(storage, "workerd-storage.js", mainEntry("./workerd.js"));

  await nodeEntry("node", mainEntry("./index.cjs"), 'export * from "./node.cjs";\n');
  await nodeEntry(
    "vite",
    mainEntry("./node.cjs", "ts/node/index.js"),
    'import vite from "./vite.cjs";\nexport default vite.default;\n',
  );

  const { inputs } = await bundle("ts/cli/main.ts", "cli.js", mainEntry("./index.js"), {
    platform: "node",
    // Bundled CommonJS libraries need `require` for Node's own modules.
    banner: {
      js: `#!/usr/bin/env node
const require = (await import("node:module")).createRequire(import.meta.url);`,
    },
  });
  chmodSync(join(dist, "cli.js"), 0o755);
  return Object.keys(inputs);
}
