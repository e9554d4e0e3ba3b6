// npm run test:large: the tests that fill gigabytes of memory, one at a time.
import { root } from "../../scripts/process.js";

export default {
  rootDir: root,
  roots: ["<rootDir>/tests/large"],
  transform: {},
  maxWorkers: 1,
  testTimeout: 600_000,
};
