import { root } from "../../scripts/process.js";

export default {
  rootDir: root,
  roots: ["<rootDir>/tests/producers"],
  transform: {},
  // One at a time: each has a JVM, and both would install Spark.
  maxWorkers: 1,
  testTimeout: 900_000,
  verbose: true,
};
