/** See `sharedEntry` in vite.config.js. */
declare module "*?entry" {
  const url: string;
  export default url;
}

/** Written by scripts/tutorial-domains.js. */
declare module "@generated/domains.json" {
  const sizes: { listBytes: number; gzippedListBytes: number };
  export default sizes;
}
