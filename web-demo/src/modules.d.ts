/** See `sharedEntry` in vite.config.js. */
declare module "*?entry" {
  const url: string;
  export default url;
}

/** See `listSizes` in vite.config.js. */
declare const DOMAIN_LIST_SIZES: { bytes: number; gzippedBytes: number };
