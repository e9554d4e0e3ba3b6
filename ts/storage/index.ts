/**
 * Filters that are kept in IndexedDB, in pages and workers: see docs/storage.md. It imports the
 * main entry.
 *
 * @module bloomery/storage
 */
export { deleteFilter, openFilter } from "./persistent/open.js";
export type { PersistentFilter, PersistentFilterOptions } from "./persistent/persistent-filter.js";
export { openRemoteFilter, type RemoteFilter, type RemoteFilterOptions } from "./open-remote.js";
export { deleteRemoteFilter } from "./remote/delete.js";
export type { GrowingFilter } from "./persistent/settings.js";
