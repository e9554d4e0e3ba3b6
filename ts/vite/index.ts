/**
 * A Vite plug-in that builds filters from lists as part of an app's build.
 *
 * @module bloomery/vite
 */
import { resolve } from "node:path";
import type { Logger, Plugin, Rollup } from "vite";
import { fetchingLoader, inlineLoader } from "./loaders.js";
import { NamedFilter } from "./named-filter.js";
import { checkFilters, type Filters } from "./options.js";
import { watchDependencies } from "./watch.js";

export type { FilterOptions, Filters } from "./options.js";

const PREFIX = "virtual:bloomery/";
/** By convention, other plug-ins leave an id alone if it starts with a NUL. */
const RESOLVED_PREFIX = `\0${PREFIX}`;
const OLD_VITE =
  "bloomery/vite needs Vite 6 or later. Upgrade Vite, or call buildFilter of bloomery/node from a script.";

/**
 * Builds each filter from its lists, and serves its loader as `virtual:bloomery/NAME`. It needs
 * Vite 6 or later. Its place among other plug-ins does not matter.
 *
 * | Where | What happens |
 * | --- | --- |
 * | `vite build` | Each imported filter becomes an asset with a hashed name, under your `base`. A bad list fails the build. |
 * | `vite dev` | The filter is inside the module. A changed list is rebuilt, even in `node_modules`, and the page reloads. A bad list shows in the overlay, with its line. |
 * | Vite's log | It shows the warnings about a list. |
 * | Server rendering, Vitest, a library (`build.lib`) | The filter is inside the module, so nothing is fetched. |
 * | A web worker | The same import works. |
 * | TypeScript | Add `"bloomery/vite/client"` to `compilerOptions.types`. |
 * | No WebAssembly | Set `resolve.alias` to `{ "bloomery/query": "bloomery/no-wasm/query" }`. |
 * | SvelteKit | Put it in `plugins` of vite.config.js. |
 * | Astro | Put it in `vite.plugins` of astro.config.js. |
 * | Nuxt | Put it in `vite.plugins` of nuxt.config.js. Vite's root is `app/`, so a list beside that file is `../domains.txt`. |
 *
 * The loader's first call downloads the filter, and later calls resolve to the same one, so do not
 * `dispose` of it. A failed download rejects with `download-failed`, and the next call tries again.
 * The bundle gets `bloomery/query`, but neither the list nor the full engine.
 *
 * A filter's `output` has the same bytes as the page's asset. It may be inside or outside `outDir`,
 * and its folder is created. `vite build` writes it, and so does `vite dev`, when it starts and
 * whenever a list changes.
 *
 * @example
 * plugins: [bloomery({ domains: { lists: ["lists/domains.txt"], keys: "domain" } })]
 */
export default function bloomery(options: Filters): Plugin {
  checkFilters(options);
  const filters = new Map<string, NamedFilter>();
  /** By a dev server's client environment: while Vite restarts, there are two servers. */
  const stopWatching = new WeakMap<object, () => void>();
  return {
    ...virtualModules(filters),

    // Vite bundles each worker separately, without the app's plug-ins.
    config: () => ({ worker: { plugins: () => [workerModules(filters)] } }),

    configResolved(config) {
      // Not a range in package.json, which would also stop apps that do not use the plug-in.
      if (!config.environments) throw new Error(OLD_VITE);
      for (const [name, entry] of Object.entries(options)) {
        filters.set(name, new NamedFilter(name, entry, config));
      }
    },

    async buildStart() {
      const { mode, logger } = this.environment;
      for (const filter of filters.values()) {
        // A bad list fails the build even if no module imports its filter.
        if (mode === "build") await build(filter, this);
        // Another program reads this file, and must not have to wait for a page to be opened.
        else if (filter.output) await build(filter, this).catch((error) => log(logger, error));
      }
    },

    async writeBundle() {
      for (const filter of filters.values()) await filter.restoreOutput();
    },

    configureServer(server) {
      const inputs = [...filters.values()].flatMap((filter) => filter.inputs);
      stopWatching.set(server.environments.client, watchDependencies(server, inputs));
    },

    closeBundle() {
      stopWatching.get(this.environment)?.();
    },

    async hotUpdate({ file, modules }) {
      const changed = [...filters.values()].filter(({ inputs }) => inputs.includes(resolve(file)));
      const { moduleGraph, hot, logger } = this.environment;
      const moduleOf = ({ name }: NamedFilter) => moduleGraph.getModuleById(RESOLVED_PREFIX + name);
      const loaded = changed.flatMap((filter) => moduleOf(filter) ?? []);
      for (const module of loaded) moduleGraph.invalidateModule(module);
      try {
        for (const filter of changed) if (filter.output || moduleOf(filter)) await filter.file();
      } catch (error) {
        log(logger, error);
        throw error; // Vite shows it in the overlay.
      }
      if (loaded.length === 0) return modules;
      hot.send({ type: "full-reload" });
      return [];
    },
  };
}

function virtualModules(filters: ReadonlyMap<string, NamedFilter>): Plugin {
  return {
    name: "bloomery",

    // An unknown name is left to Vite: another instance of the plug-in may have it.
    resolveId: (id) =>
      id.startsWith(PREFIX) && filters.has(id.slice(PREFIX.length)) ? `\0${id}` : null,

    async load(id) {
      const filter =
        id.startsWith(RESOLVED_PREFIX) && filters.get(id.slice(RESOLVED_PREFIX.length));
      if (!filter) return null;
      const file = await build(filter, this);
      const { mode, config } = this.environment;
      // Only an app's page has a known place to fetch from. In dev, a framework may answer any URL.
      if (mode !== "build" || config.consumer === "server" || filter.isInLibrary) {
        // Without a map, the dev server makes one that repeats the whole filter.
        return { code: inlineLoader(file), map: { mappings: "" } };
      }
      const asset = this.emitFile({ type: "asset", name: `${filter.name}.bloom`, source: file });
      return fetchingLoader(`import.meta.ROLLUP_FILE_URL_${asset}`);
    },
  };
}

function workerModules(filters: ReadonlyMap<string, NamedFilter>): Plugin {
  // For Rollup (Vite 7 and earlier), whose own code for an asset's URL needs a `document`.
  const resolveFileUrl = (asset: { moduleId: string; relativePath: string; format: string }) =>
    asset.moduleId.startsWith(RESOLVED_PREFIX) && asset.format === "iife"
      ? `new URL(${JSON.stringify(asset.relativePath)}, self.location.href).href`
      : null;
  return Object.assign(virtualModules(filters), { resolveFileUrl });
}

function build(filter: NamedFilter, context: Rollup.PluginContext): Promise<Uint8Array> {
  for (const path of filter.inputs) context.addWatchFile(path);
  return filter.file();
}

function log(logger: Logger, error: unknown): void {
  logger.error(`[bloomery] ${(error as Error).message}`);
}
