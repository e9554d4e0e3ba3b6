// The types of the modules that the Vite plug-in serves.
declare module "virtual:bloomery/*" {
  import type { ReadonlyFilter } from "bloomery/query";

  /**
   * Loads the filter on the first call. Later calls resolve to the same filter, so do not dispose
   * of it. After a failure, the next call tries again.
   */
  export default function load(): Promise<ReadonlyFilter>;
}
