// Splits a command line into operands, and options as a script would give them.
import { parseArgs } from "node:util";
import { badOption } from "../diagnostics/errors.js";
import { flagName } from "../diagnostics/message.js";
import { quoted } from "../diagnostics/wording.js";
import type { Schema } from "../options/schema.js";

export function splitArguments(args: string[], schema: Schema) {
  const names = new Map(Object.keys(schema).map((name) => [flagName(name), name]));
  const types = Array.from(names, ([flag, name]) => {
    const { value, short } = schema[name];
    return [flag, { type: value ? "string" : "boolean", ...(short && { short }) }] as const;
  });
  // Not strict, because Node's own messages speak to the programmer rather than the user.
  const config = { args, options: Object.fromEntries(types), strict: false };
  const { tokens, positionals: operands } = parseArgs({ ...config, tokens: true });

  const given: Record<string, unknown> = {};
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const [name, { rawName: typed, value, inlineValue }] = [names.get(token.name), token];
    if (name === undefined) {
      throw badOption(
        `There is no option ${quoted(typed)}; --help lists them. ` +
          `Put -- before a key or file name that starts with a dash.`,
      );
    }
    const option = schema[name];
    if (!option.value && value !== undefined) throw badOption(`${typed} takes no value.`);
    if (option.value && (value === undefined || (!inlineValue && /^--?[a-z]/.test(value)))) {
      throw badOption(`${typed} needs a value: ${option.value}.`);
    }
    if (option.value && !option.repeatable && name in given)
      throw badOption(`${typed} is given twice.`);
    given[name] = option.repeatable ? [given[name] ?? [], value].flat() : (value ?? true);
  }
  // After `--`, even `-` may be meant as it is.
  return { operands, given, isLiteral: tokens.some(({ kind }) => kind === "option-terminator") };
}
