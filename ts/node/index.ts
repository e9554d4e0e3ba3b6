// bloomery/node: building and publishing from a script.
export { buildFilter } from "./build/build-filter.js";
export type { BuildOptions, BuildReport, BuildResult, ListOptions } from "./build/types.js";
export { ListError } from "./errors.js";
export { publishFilter, type PublishOptions, type PublishReport } from "./publish.js";
