// bloomery/node: building and publishing from a script.
export { buildFilter } from "./build/build-filter.js";
export type { BuildOptions, BuildReport, BuildResult, ListOptions } from "./build/types.js";
export { ListError } from "./errors.js";
export { publishFilter } from "./publish/publish-filter.js";
export type { PublishOptions, PublishReport } from "./publish/types.js";
