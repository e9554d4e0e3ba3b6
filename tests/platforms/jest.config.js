import { root } from "../../scripts/process.js";

const project = (displayName, testMatch, options) => ({
  displayName,
  rootDir: root,
  roots: ["<rootDir>/tests/platforms", "<rootDir>/tests/storage"],
  testMatch: [testMatch],
  moduleNameMapper: { "^bloomery$": "<rootDir>/dist/index.js" },
  transform: {},
  ...options,
});

/** The storage tests, which `npm run test:browser` runs in Chromium, in another browser. */
const storageIn = (browser) =>
  project(browser, "<rootDir>/tests/storage/*.test.js", {
    testPathIgnorePatterns: ["/chromium\\.test\\.js$"],
    globals: { BROWSER: browser },
  });

export default {
  projects: [
    project("platforms", "<rootDir>/tests/platforms/*.test.js", {
      globalSetup: "<rootDir>/tests/platforms/setup.js",
    }),
    storageIn("firefox"),
    storageIn("webkit"),
  ],
  maxWorkers: 2,
  testTimeout: 600_000,
  verbose: true,
};
