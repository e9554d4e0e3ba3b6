import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inContext } from "./failures.js";

/** A file for what does not fit in memory. It is created by the first `append`. */
export class TemporaryFile {
  #file: number | undefined;
  #length = 0;

  /** Returns the position of the first part. */
  append(parts: NodeJS.ArrayBufferView[]): number {
    const position = this.#length;
    inContext(`Cannot keep a long list in ${tmpdir()} (TMPDIR names another folder)`, () => {
      this.#file ??= openNamelessFile();
      for (const part of parts) fs.writeFileSync(this.#file, part);
    });
    this.#length += sizeOf(parts);
    return position;
  }

  /** Fills `parts` with what was appended at `position`. */
  read(parts: NodeJS.ArrayBufferView[], position: number): void {
    if (fs.readvSync(this.#file!, parts, position) !== sizeOf(parts)) {
      throw new Error("The temporary file was cut short.");
    }
  }

  dispose(): void {
    if (this.#file !== undefined) fs.closeSync(this.#file);
    this.#file = undefined;
  }
}

const sizeOf = (parts: ArrayBufferView[]) => parts.reduce((sum, part) => sum + part.byteLength, 0);

/** Keys may be secret. A file that is unlinked at once is gone however the process ends. */
function openNamelessFile(): number {
  const path = join(tmpdir(), `bloomery-${randomUUID()}`);
  const file = fs.openSync(path, "wx+", 0o600);
  fs.unlinkSync(path);
  return file;
}
