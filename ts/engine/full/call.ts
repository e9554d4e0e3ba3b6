// Calling the bindings with JavaScript's own values: bytes for an Input, and for a Reference the
// object that owns it. The types follow from those that the compiler generates.
import { byteLength } from "../../checks.js";
import { Allocation } from "../allocation.js";
import { copyOut, engine, type Core } from "./core.js";

type Input = Parameters<Core["deserialize"]>[0];
type Reference = ReturnType<Core["deserialize"]>;

type Given<T> = T extends Input
  ? Uint8Array
  : T extends Reference
    ? Allocation
    : { [Field in keyof T]: Given<T[Field]> };
export type Arguments<Name extends keyof Core> = Extract<Given<Parameters<Core[Name]>>, unknown[]>;

/** The functions that make a filter or a builder. */
export type Factory = {
  [Name in keyof Core]: ReturnType<Core[Name]> extends Reference ? Name : never;
}[keyof Core];
type Result<T> = T extends Uint8Array ? Uint8Array<ArrayBuffer> : T;

function invoke(name: keyof Core, given: unknown[]): unknown {
  const inputs: [Input, Uint8Array][] = [];
  let total = 0;
  function convert(value: unknown): unknown {
    if (typeof value !== "object") return value;
    if (value instanceof Allocation) return { reference: value.address };
    if (!ArrayBuffer.isView(value)) {
      const fields = { ...value } as Record<string, unknown>;
      for (const field in fields) fields[field] = convert(fields[field]);
      return fields;
    }
    const input = { address: total, size: byteLength("bytes", value) };
    total += input.size;
    inputs.push([input, value as Uint8Array]);
    return input;
  }
  const values = given.map(convert);

  const running = engine();
  return running.withRoom(total, (address) => {
    for (const [input, bytes] of inputs) {
      running.bytesAt((input.address += address), input.size).set(bytes);
    }
    const result = (running.core[name] as (...values: unknown[]) => unknown)(...values);
    running.settle();
    return ArrayBuffer.isView(result) ? copyOut(result as Uint8Array) : result;
  });
}

/** Calls a function of the engine, and throws if it fails. Bytes come back as a copy. */
export const call = <Name extends Exclude<keyof Core, Factory>>(
  name: Name,
  ...values: Arguments<Name>
) => invoke(name, values) as Result<ReturnType<Core[Name]>>;

/** The address of what a factory makes. */
export const make = <Name extends Factory>(name: Name, ...values: Arguments<Name>): number =>
  (invoke(name, values) as Reference).reference;
