// As print.js, but the files are read by the query entry of the entry that the argument names.
import { query } from "./query.js";

const [main, { deserialize }] = await Promise.all(
  ["", "/query"].map((suffix) => import(process.argv[2] + suffix)),
);
console.log(query({ ...main, deserialize }));
