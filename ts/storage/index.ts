export { deleteFilter, openFilter } from "./persistent/open.js";
export type { PersistentFilter, PersistentFilterOptions } from "./persistent/persistent-filter.js";
export { deleteRemoteFilter, openRemoteFilter } from "./remote/open.js";
export type { RemoteFilter, RemoteFilterOptions } from "./remote/remote-filter.js";
export type { GrowingFilter } from "./persistent/settings.js";
