// A row is: what breaks, the file, its text, the faulty text, and the tests that must notice. Those
// are paths from tests/, without ".test.js", and with spaces between them.
import core from "./core.js";
import shards from "./shards.js";
import storage from "./storage.js";
import tooling from "./tooling.js";

export const MUTANTS = Object.entries({ tooling, shards, storage, core }).flatMap(([group, rows]) =>
  rows.map(([fault, file, text, faulty, tests]) => ({
    name: `${group}: ${fault}`,
    file,
    text,
    faulty,
    tests: tests.split(" ").map((test) => `tests/${test}.test.js`),
  })),
);
