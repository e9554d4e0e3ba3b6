// The JavaScript files of dist/, from the table in entries.js.
import { build } from "esbuild";
import { chmodSync, copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { ENTRIES, fileOf, SHARED, SINGLETONS, VARIANTS, variantsOf } from "./entries.js";
import { inlineWasm } from "./inline.js";
import { root } from "./process.js";

const dist = join(root, "dist");
const compiled = join(root, "build/wasm");

/** @typedef {import("esbuild").Plugin} Plugin */
/** @typedef {import("./entries.js").Entry} Entry */
/** @typedef {import("./entries.js").Variant} Variant */

/** The module that the code in ts/engine/patching/ runs: the query module, and more. */
const PATCHING = "patching";

/**
 * The compiler's file for a host that imports an engine's wasm. The full engine's must be the one
 * that its glue was linked with. No page downloads these, so one file serves all of bloomery/query.
 * @type {Record<string, string>}
 */
const IMPORTED = { core: "core-imported", query: PATCHING, foreign: "foreign" };

/** @type {(name: string, module: string) => string} */
const inlined = (name, module) => inlineWasm(name, readFileSync(join(compiled, `${module}.wasm`)));

/**
 * Supplies the modules of ts/engine/generated.d.ts, and the variant's way to start.
 * @param {string} engine
 * @param {Variant} variant
 * @returns {Plugin}
 */
function enginePlugin(engine, { suffix, wasmQuery }) {
  /** @type {Record<string, string>} What follows the compiler's script. */
  const endings = { "generated:glue": "", "generated:no-wasm": "\nexport default instantiate;" };
  return {
    name: "engine",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^\.\/start\.js$/ }, ({ resolveDir }) => ({
        path: join(resolveDir, `start${suffix}.ts`),
      }));
      onResolve({ filter: /^generated:/ }, ({ path, resolveDir }) => {
        const module = basename(resolveDir) === PATCHING ? PATCHING : engine;
        return path in endings
          ? { path: `${module}${suffix}.js`, namespace: "engine", pluginData: endings[path] }
          : { path: `./${engine}.wasm${wasmQuery}`, external: true };
      });
      onLoad({ filter: /./, namespace: "engine" }, ({ path, pluginData }) => ({
        contents: readFileSync(join(compiled, path), "utf8") + String(pluginData),
      }));
    },
  };
}

/** @param {string} source The name in dist/ of the shared file that holds it, if any. */
const sharedFileOf = (source) =>
  Object.entries(SHARED).find(([, paths]) => paths.some((path) => source.startsWith(path)))?.[0];

/**
 * Leaves out of `name` what other files of dist/ hold: the shared code, and other entries.
 * @param {string} name
 * @param {string} extension
 * @param {Variant} variant
 * @returns {Plugin}
 */
function siblingsPlugin(name, extension, variant) {
  /** @param {string} source */
  function siblingOf(source) {
    const entry = ENTRIES.find((each) => each.source === source);
    // The command runs its own copy of the Node entry's code, as it also uses the parts.
    if (entry) return name === "cli" && entry.isForNode ? undefined : fileOf(entry, variant);
    return extension === "js" || SINGLETONS.includes(source) ? sharedFileOf(source) : undefined;
  }
  return {
    name: "siblings",
    setup({ onResolve }) {
      onResolve({ filter: /^\..*\.js$/ }, ({ resolveDir, path }) => {
        const sibling = siblingOf(relative(root, join(resolveDir, path)).replace(/js$/, "ts"));
        if (!sibling || sibling === name) return undefined;
        return { path: `./${sibling}.${extension}`, external: true };
      });
    },
  };
}

/** @type {Set<string>} Every file that went into a bundle. */
const inputs = new Set();

/**
 * Writes one file of dist/, and returns the names that it exports.
 * @param {string} name
 * @param {"js" | "cjs"} extension
 * @param {Variant} variant
 * @param {import("esbuild").BuildOptions} options
 */
async function bundle(name, extension, variant, options) {
  const { metafile } = await build({
    absWorkingDir: root,
    outfile: join(dist, `${name}.${extension}`),
    bundle: true,
    format: extension === "cjs" ? "cjs" : "esm",
    // "node" lists the exports where Node can see them.
    platform: extension === "cjs" ? "node" : "neutral",
    target: "es2022",
    logLevel: "warning",
    ...options,
    plugins: [...(options.plugins ?? []), siblingsPlugin(name, extension, variant)],
    metafile: true,
  });
  for (const input of Object.keys(metafile.inputs)) inputs.add(input);
  return Object.values(metafile.outputs)[0].exports;
}

/** @param {string} name */
async function writeShared(name) {
  const sources = readdirSync(join(root, "ts"), { recursive: true, encoding: "utf8" })
    .map((path) => `ts/${path}`)
    .filter((source) => source.endsWith(".ts") && sharedFileOf(source) === name)
    .sort();
  const contents = sources.map((source) => `export * from "./${source}";`).join("\n");
  const options = { stdin: { contents, resolveDir: root } };
  await bundle(name, "js", VARIANTS[0], options);
  await bundle(name, "cjs", VARIANTS[0], options);
}

/**
 * Node's `import` gets a file that passes on the CommonJS one, so a program that both imports and
 * requires the package still has one engine.
 * @param {Entry} entry
 * @param {Variant} variant
 */
async function writeEntry(entry, variant) {
  const name = fileOf(entry, variant);
  const plugins = entry.engine ? [enginePlugin(entry.engine, variant)] : [];
  const texts = [
    entry.engine && inlined("WASM_TEXT", entry.engine),
    entry.canPatch && inlined("PATCHING_WASM_TEXT", PATCHING),
  ];
  // Last in the file, since gzip does better when the code is all in one piece.
  const js = variant.suffix === "" ? texts.filter(Boolean).join("\n") : "";
  const options = { entryPoints: [entry.source], plugins, footer: { js } };
  const from = `from "./${name}.cjs";\n`;
  if (entry.isForNode) {
    await bundle(name, "cjs", variant, options);
    const passOn = entry.hasDefault
      ? `import entry ${from}export default entry.default;\n`
      : `export * ${from}`;
    return writeFileSync(join(dist, `${name}.js`), passOn);
  }
  const names = await bundle(name, "js", variant, options);
  if (variant.wasmQuery !== undefined) return;
  await bundle(name, "cjs", variant, options);
  writeFileSync(join(dist, `${name}.node.js`), `export { ${names.join(", ")} } ${from}`);
}

/**
 * For a page that has no bundler: an entry with all that it imports, minified.
 * @param {Entry} entry
 */
async function writeSingleFile({ source, engine, canPatch, singleFile }) {
  if (!engine || !singleFile) return;
  await build({
    absWorkingDir: root,
    entryPoints: [source],
    outfile: join(dist, singleFile),
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    logLevel: "warning",
    plugins: [enginePlugin(engine, VARIANTS[0])],
    // The file has every export, so the patching module can serve them all.
    define: { PATCHING_WASM_TEXT: "WASM_TEXT" },
    footer: { js: inlined("WASM_TEXT", canPatch ? PATCHING : engine) },
  });
}

const MODULES = [...ENTRIES.flatMap(({ engine }) => engine ?? []), PATCHING];

/** The compiler's output for each module, from the root. */
export const compiledFiles = () =>
  MODULES.flatMap((module) => [`${module}.wasm`, `${module}-no-wasm.js`])
    .concat("core.js", "core-imported.js", "core-imported.wasm")
    .map((file) => `build/wasm/${file}`);

/** @returns {Promise<string[]>} Every file that went into a bundle. */
export async function writeBundles() {
  await Promise.all([
    ...Object.keys(SHARED).map(writeShared),
    ...ENTRIES.map(writeSingleFile),
    ...ENTRIES.flatMap((entry) => variantsOf(entry).map((variant) => writeEntry(entry, variant))),
    bundle("cli", "js", VARIANTS[0], {
      entryPoints: ["ts/cli/main.ts"],
      platform: "node",
      // It hashes keys and reads shards with the very code that a page uses.
      plugins: [enginePlugin("query", VARIANTS[0])],
      // Bundled CommonJS libraries need `require` for Node's own modules.
      banner: {
        js: `#!/usr/bin/env node
const require = (await import("node:module")).createRequire(import.meta.url);
${inlined("WASM_TEXT", "query")}`,
      },
    }),
  ]);
  chmodSync(join(dist, "cli.js"), 0o755);
  for (const [engine, file] of Object.entries(IMPORTED)) {
    copyFileSync(join(compiled, `${file}.wasm`), join(dist, `${engine}.wasm`));
  }
  return [...inputs];
}
