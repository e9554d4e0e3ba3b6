export { deleteFilter, openFilter } from "./persistent/open.js";
export type { PersistentFilter, PersistentFilterOptions } from "./persistent/persistent-filter.js";
export { openRemoteFilter, type RemoteFilter, type RemoteFilterOptions } from "./open-remote.js";
export { deleteRemoteFilter } from "./remote/delete.js";
export type { GrowingFilter } from "./persistent/settings.js";
