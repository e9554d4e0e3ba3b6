/** A project: the tests in `folders`, with "bloomery" standing for the built `entry`. */
const project = (displayName, entry, folders) => ({
  displayName,
  testMatch: folders.map((folder) => `<rootDir>/tests/${folder}/**/*.test.js`),
  modulePathIgnorePatterns: ["<rootDir>/build/", "<rootDir>/tests/platforms/"],
  moduleNameMapper: {
    "^bloomery$": `<rootDir>/dist/${entry}.js`,
    "^bloomery/(query|foreign)$": `<rootDir>/dist/${entry === "index" ? "" : `${entry}-`}$1.js`,
  },
  globals: { ENTRY: entry },
  transform: {},
});

export default {
  maxWorkers: 2,
  testTimeout: 120_000,
  projects: [
    project("wasm", "index", [
      "api",
      "rates",
      "memory",
      "interop",
      "cli",
      "publish",
      "shards",
      "vite",
      "storage",
      "demo",
      "package",
      "docs",
      "released",
      "scripts",
    ]),
    project("no-wasm", "no-wasm", ["api"]),
  ],
};
