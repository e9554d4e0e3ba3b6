import { FilterError } from "../errors.js";

/** Below this much in live filters, the dropped ones are not worth a collection. */
const LIGHT_BYTES = 0x100_0000;
const MAX_BALLAST_BYTES = 0x400_0000;

/** What must be undone. The registry holds it, so it cannot refer to the allocation. */
type Claim = [free: (address: number) => void, address: number, bytes: number];

let registry: FinalizationRegistry<Claim> | undefined;
let liveBytes = 0;

function release([free, address, bytes]: Claim): void {
  liveBytes -= bytes;
  free(address);
}

/** Owns something in an engine's memory, until `dispose` or until it is collected. */
export class Allocation {
  readonly #claim: Claim;
  #address: number;
  /**
   * The collector cannot see an engine's memory, so it would let dropped filters pile up. This buffer
   * shows it their size. It is never touched, so it takes address space rather than memory.
   */
  declare protected ballast: ArrayBuffer | undefined;

  constructor(address: number, free: (address: number) => void) {
    this.#address = address;
    this.#claim = [free, address, 0];
    this.ballast = undefined;
    // Older Cloudflare Workers have no registry; there only `dispose` frees.
    if (typeof FinalizationRegistry === "function") {
      (registry ??= new FinalizationRegistry(release)).register(this, this.#claim, this);
    }
  }

  /** For the engine's code alone. It is valid until the user's code next runs. */
  get address(): number {
    if (this.#address === 0) throw new FilterError("disposed", "the filter was disposed of");
    return this.#address;
  }

  /** Tells the collector the present size. */
  noteSize(bytes: number): void {
    if (bytes === this.#claim[2]) return;
    const others = liveBytes - this.#claim[2];
    liveBytes = others + (this.#claim[2] = bytes);
    try {
      if (others > LIGHT_BYTES) this.ballast = new ArrayBuffer(Math.min(bytes, MAX_BALLAST_BYTES));
    } catch {
      // The filter works without.
    }
  }

  dispose(): void {
    if (this.#address === 0) return;
    registry?.unregister(this);
    release(this.#claim);
    this.#address = 0;
    this.ballast = undefined;
  }
}

/** The key of the method that `using` calls. Compilers use the registered one where there is none. */
export const disposeSymbol = (): typeof Symbol.dispose =>
  Symbol.dispose ?? Symbol.for("Symbol.dispose");
