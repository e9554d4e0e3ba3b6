// Prints the outcome of the query for the entry that the argument names.
import { outcome, query } from "./query.js";

const entry = await import(process.argv[2] ?? "bloomery");
console.log(await outcome(entry, () => query(entry)));
