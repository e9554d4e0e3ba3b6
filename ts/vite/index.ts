// bloomery/vite: builds filters from lists as part of an app's build. See docs/bundlers.md.
import { resolve } from "node:path";
import type { Connect, Plugin, Rollup } from "vite";
import { fetchingLoader, inlineLoader } from "./loaders.js";
import { NamedFilter } from "./named-filter.js";
import { checkFilters, type Filters } from "./options.js";

export type { FilterOptions, Filters } from "./options.js";

const PREFIX = "virtual:bloomery/";
/** By convention, other plug-ins leave an id alone if it starts with a NUL. */
const RESOLVED_PREFIX = `\0${PREFIX}`;
const DEV_PATH = "@bloomery/";
const OLD_VITE =
  "bloomery/vite needs Vite 6 or later. Upgrade Vite, or call buildFilter of bloomery/node from a script.";

/**
 * Builds each filter from its lists, and serves its loader as `virtual:bloomery/NAME`.
 *
 * @example
 * plugins: [bloomery({ blocked: { lists: ["lists/domains.txt"], keys: "domain" } })]
 */
export default function bloomery(options: Filters): Plugin {
  checkFilters(options);
  const filters = new Map<string, NamedFilter>();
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

    // A bad list fails the build even if no module imports its filter.
    async buildStart() {
      if (this.environment.mode !== "build") return;
      for (const filter of filters.values()) await build(filter, this);
    },

    configureServer(server) {
      // Added late, so that Vite's host check and CORS headers come first.
      return () => void server.middlewares.use(serveFiles(filters));
    },

    async hotUpdate({ file, modules }) {
      const changed = [...filters.values()].filter(({ inputs }) => inputs.includes(resolve(file)));
      const { moduleGraph, hot, logger } = this.environment;
      const loaded = changed.flatMap((filter) => {
        const module = moduleGraph.getModuleById(RESOLVED_PREFIX + filter.name);
        return module ? [{ filter, module }] : [];
      });
      if (loaded.length === 0) return modules;
      for (const { module } of loaded) moduleGraph.invalidateModule(module);
      try {
        for (const { filter } of loaded) await filter.file();
      } catch (error) {
        logger.error(`[bloomery] ${(error as Error).message}`);
        throw error; // Vite shows it in the overlay.
      }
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
      // Under jsdom, Vitest asks for the client's code but runs it in Node.
      const isVitest = config.plugins.some(({ name }) => name.startsWith("vitest"));
      if (config.consumer === "server" || isVitest) return inlineLoader(file);
      if (mode === "build") {
        const asset = this.emitFile({ type: "asset", name: `${filter.name}.bloom`, source: file });
        return fetchingLoader(`import.meta.ROLLUP_FILE_URL_${asset}`);
      }
      // The page may come from a backend on another origin, so the module's own origin is used.
      const path = `${config.base}${DEV_PATH}${filter.name}.bloom`;
      return fetchingLoader(`new URL(import.meta.url).origin + ${JSON.stringify(path)}`);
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

/** Serves the filter files in `vite dev`. */
function serveFiles(filters: ReadonlyMap<string, NamedFilter>): Connect.NextHandleFunction {
  return ({ originalUrl }, response, next) => {
    const filter = [...filters.values()].find(({ name }) =>
      originalUrl?.endsWith(`/${DEV_PATH}${name}.bloom`),
    );
    if (!filter) return next();
    const headers = { "content-type": "application/octet-stream", "cache-control": "no-store" };
    filter.file().then((file) => response.writeHead(200, headers).end(file), next);
  };
}
