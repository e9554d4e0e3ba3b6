// Splits a command line into operands and options.
import { parseArgs } from "node:util";
import { badOption } from "../node/errors.js";
import { Options, type OptionTable } from "../node/options.js";
import { quoted } from "../node/wording.js";

export class Arguments extends Options {
  readonly operands: string[] = [];
  /** Whether `--` was given, after which even `-` may be meant as it is. */
  readonly literal: boolean;

  constructor(args: string[], table: OptionTable) {
    super(table);
    const types = Object.entries(table).map(([name, { value, short }]) => {
      return [name, { type: value ? "string" : "boolean", ...(short && { short }) }] as const;
    });
    // Not strict, because Node's own messages speak to the programmer rather than the user.
    const config = { args, options: Object.fromEntries(types), strict: false };
    const { tokens } = parseArgs({ ...config, tokens: true });
    this.literal = tokens.some((token) => token.kind === "option-terminator");
    for (const token of tokens) {
      if (token.kind === "positional") this.operands.push(token.value);
      if (token.kind === "option") this.#take(token.name, token.rawName, token);
    }
  }

  protected override nameOf(flag: string): string {
    return `--${flag}`;
  }

  protected override usageOf(flag: string): string {
    const { short, value } = this.table[flag];
    return `${short ? `-${short}` : `--${flag}`} ${value}`;
  }

  #take(name: string, typed: string, given: { value?: string; inlineValue?: boolean }): void {
    if (!Object.hasOwn(this.table, name)) {
      throw badOption(
        `There is no option ${quoted(typed)}; --help lists them. ` +
          `Put -- before a key or file name that starts with a dash.`,
      );
    }
    const option = this.table[name];
    const { value, inlineValue } = given;
    if (!option.value && value !== undefined) throw badOption(`${typed} takes no value.`);
    if (option.value && (value === undefined || (!inlineValue && /^--?[a-z]/.test(value)))) {
      throw badOption(`${typed} needs a value: ${option.value}.`);
    }
    if (option.value && !option.repeatable && this.has(name)) {
      throw badOption(`${typed} is given twice.`);
    }
    const earlier = this.values.get(name) ?? [];
    this.values.set(name, option.repeatable ? [earlier, value].flat() : (value ?? true));
  }
}
