import { createHash } from "node:crypto";
import { appendFileSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { defineConfig, normalizePath, transformWithOxc } from "vite";

const LICENCES = "licenses.txt";

/**
 * Resolves `import url from "./x.js?entry"` to the URL of x, built as another entry of the page's
 * own bundle. Vite's `?worker` bundles apart, and the reader would download the package twice.
 * @returns {import("vite").Plugin}
 */
function sharedEntry() {
  const suffix = "?entry";
  return {
    name: "shared-entry",
    enforce: "pre",
    load(id) {
      if (!id.endsWith(suffix)) return null;
      const chunk = this.emitFile({ type: "chunk", id: id.slice(0, -suffix.length) });
      return `export default import.meta.ROLLUP_FILE_URL_${chunk};`;
    },
  };
}

/**
 * Gives the page's modules src/engine.ts in place of the package, so that one build serves browsers
 * with and without WebAssembly.
 * @returns {import("vite").Plugin}
 */
function switchableEngine() {
  const engine = normalizePath(fileURLToPath(new URL("src/engine.ts", import.meta.url)));
  return {
    name: "switchable-engine",
    enforce: "pre",
    resolveId: (id, importer) => (id === "bloomery" && importer !== engine ? engine : null),
  };
}

/**
 * Adds the notices of what is compiled into the package to those that Vite gathers.
 * @returns {import("vite").Plugin}
 */
function packageNotices() {
  return {
    name: "package-notices",
    writeBundle({ dir = "" }) {
      const texts = ["../LICENSE", "../dist/NOTICES.txt"].map((path) =>
        readFileSync(new URL(path, import.meta.url), "utf8"),
      );
      appendFileSync(join(dir, LICENCES), `\n## bloomery\n\n${texts.join("\n")}`);
    },
  };
}

/**
 * Writes the service worker, with the finished site's files and their digests.
 * @returns {import("vite").Plugin}
 */
function offline() {
  const source = fileURLToPath(new URL("offline/service-worker.ts", import.meta.url));
  return {
    name: "offline",
    async writeBundle({ dir = "" }) {
      const names = readdirSync(dir, { recursive: true, encoding: "utf8" })
        .filter((name) => statSync(join(dir, name)).isFile())
        .sort();
      /** @param {string | Buffer} data */
      const digest = (data) => createHash("sha256").update(data);
      const files = Object.fromEntries(
        names.map((name) => [
          name === "index.html" ? "./" : name.replaceAll(sep, "/"),
          `sha256-${digest(readFileSync(join(dir, name))).digest("base64")}`,
        ]),
      );
      const site = { version: digest(JSON.stringify(files)).digest("hex").slice(0, 16), files };
      const { code } = await transformWithOxc(readFileSync(source, "utf8"), source);
      // The empty export makes the source a module for TypeScript; a classic worker cannot have it.
      const script = code.replace(/^export \{\};?$/m, "");
      writeFileSync(join(dir, "sw.js"), `const SITE = ${JSON.stringify(site)};\n${script}`);
    },
  };
}

export default defineConfig({
  base: "./",
  appType: "mpa",
  plugins: [sharedEntry(), switchableEngine(), packageNotices(), offline()],
  resolve: {
    alias: { "@generated": fileURLToPath(new URL("../build/web-demo", import.meta.url)) },
  },
  build: {
    assetsInlineLimit: 0,
    license: { fileName: LICENCES },
    rolldownOptions: { output: { chunkFileNames: "assets/[name]-[hash].js" } },
    // Preloading needs a document, and the worker imports the same chunks as the page.
    modulePreload: {
      polyfill: false,
      resolveDependencies: (_, files, { hostType }) => (hostType === "html" ? files : []),
    },
    reportCompressedSize: false,
  },
});
