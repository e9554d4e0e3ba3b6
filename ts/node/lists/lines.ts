// A list with one key on each line. Commas, quotes and every other character belong to the key.
import type { Entries } from "./source.js";
import { wholeLines } from "./text.js";

export async function* readLines(text: AsyncIterable<string>): AsyncGenerator<Entries> {
  let number = 0;
  for await (const texts of wholeLines(text)) yield { texts, lines: texts.map(() => ++number) };
}
