// Runs in Chromium, bundled against the packed package.
import { asText, inspectForeignFilter, loadForeignFilter } from "bloomery/foreign";
import { ENCODERS } from "./foreign-keys.js";

/** The shape of a file, and a digit for each key of each list; or the error's message. */
globalThis.queryFile = async ({ url, format, keyType, lists }) => {
  const bytes = new Uint8Array(await (await fetch(url)).arrayBuffer());
  try {
    const shape = inspectForeignFilter(bytes, { format });
    const filter = loadForeignFilter(bytes, { format });
    const ask = (texts) =>
      keyType === "string"
        ? asText(filter).mightContainMany(texts)
        : filter.mightContainMany(texts.map(ENCODERS[keyType]));
    return { ...shape, answers: lists.map((texts) => ask(texts).join("")) };
  } catch (error) {
    return { error: error.message };
  }
};
