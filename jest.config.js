// npm test. The longer suites have configurations of their own under tests/.
import { root } from "./scripts/process.js";

// Node parses these certificates each time it starts, which can take 0.2 s. The tests start it
// hundreds of times, and none of them uses TLS.
delete process.env.NODE_EXTRA_CA_CERTS;

/** A project: the tests in `folders`, with "bloomery" standing for the built `entry`. */
export const project = (displayName, entry, folders) => ({
  displayName,
  rootDir: root,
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
      "package",

      "released",
      "scripts",
    ]),
    project("no-wasm", "no-wasm", ["api"]),
  ],
};
