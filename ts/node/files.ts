// Reads whole files, and replaces them so that no reader ever sees half of one.
import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import type { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { type AnyFilter, deserialize, FilterError } from "../index.js";
import { badOption } from "./errors.js";
import { explain, within } from "./failures.js";
import { inputName } from "./wording.js";

export interface FilterFile {
  name: string;
  bytes: Uint8Array;
  filter: AnyFilter;
}

let standardInputTaken = false;

/** Opens a file, or standard input for "-". */
export function openInput(path: string): Readable {
  if (path !== "-") return fs.createReadStream(path);
  // A second reader would find it empty, and take that for an answer.
  if (standardInputTaken) throw badOption("it can be used for one input only.");
  standardInputTaken = true;
  return process.stdin;
}

export async function readBytes(path: string): Promise<Uint8Array> {
  try {
    return path === "-" ? await buffer(openInput(path)) : fs.readFileSync(path);
  } catch (error) {
    throw explain(inputName(path), error);
  }
}

/** Reads a filter of any kind, which checks its checksum. */
export async function readFilter(path: string): Promise<FilterFile> {
  const [name, bytes] = [inputName(path), await readBytes(path)];
  return { name, bytes, filter: within(name, () => deserialize(bytes)) };
}

/** Checks, before any long work, that `path` can be written and is not one of `inputs`. */
export function checkOutput(path: string, inputs: readonly string[] = []): void {
  within(`Cannot write ${path}`, () => {
    const target = statIfThere(path);
    if (!target) fs.accessSync(dirname(path), fs.constants.W_OK);
    if (target?.isDirectory()) throw badOption("it is a folder.");
    if (target?.isFile() && inputs.some((input) => isSameFile(input, target))) {
      throw badOption("it is also an input, which would be lost.");
    }
  });
}

/** Writes beside `path`, reads the copy back, and only then renames it into place. */
export function replaceFile(path: string, bytes: Uint8Array): void {
  within(`Cannot write ${path}`, () => {
    const old = statIfThere(path);
    // A rename would put a plain file in the place of a device or a pipe.
    if (old && !old.isFile()) return fs.writeFileSync(path, bytes);
    const target = old ? fs.realpathSync(path) : path;
    const draft = join(dirname(target), `.bloomery-${randomUUID()}.tmp`);
    try {
      writeDurably(draft, bytes, old && Number(old.mode));
      if (!fs.readFileSync(draft).equals(bytes))
        throw new FilterError("file-failed", "it read back changed.");
      fs.renameSync(draft, target);
    } finally {
      fs.rmSync(draft, { force: true });
    }
  });
}

function writeDurably(path: string, bytes: Uint8Array, mode: number | undefined): void {
  const file = fs.openSync(path, "wx");
  try {
    if (mode !== undefined) fs.fchmodSync(file, mode & 0o777);
    fs.writeFileSync(file, bytes);
    fs.fsyncSync(file);
  } finally {
    fs.closeSync(file);
  }
}

function statIfThere(path: string): fs.BigIntStats | undefined {
  return fs.statSync(path, { bigint: true, throwIfNoEntry: false });
}

function isSameFile(input: string, target: fs.BigIntStats): boolean {
  const source = input === "-" ? fs.fstatSync(0, { bigint: true }) : statIfThere(input);
  return source?.dev === target.dev && source.ino === target.ino;
}
