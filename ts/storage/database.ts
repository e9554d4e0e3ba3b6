import { FilterError } from "../common/errors.js";
import { evictingOthers } from "../network/back-forward-cache.js";
import { type Limits, throwIfAborted, within } from "../network/deadline.js";

const NAME = "bloomery";
/** A higher version would lock every earlier release out of all the site's filters. */
const VERSION = 1;
const STORES = ["filters", "remotes"] as const;

/** How a `timeout` names the wait. */
export const WAITING = "waiting for IndexedDB, which another tab may be holding,";

type StoreName = (typeof STORES)[number];
type Mode = "readonly" | "readwrite";
type Body<T> = (store: IDBObjectStore) => Promise<T>;

/** The request as a promise. The `idb` library would add 1 kB to the download for this. */
export const resultOf = <T>(request: IDBRequest<T>): Promise<T> =>
  new Promise((resolve, reject) => {
    request.addEventListener("success", () => resolve(request.result));
    request.addEventListener("error", () => reject(request.error!));
  });

/** Ten seconds, and one more for each 5 MB, so that a slow device can still save a large filter. */
export function defaultTimeoutMs(bytes = 0): number {
  return 10_000 + 1000 * Math.floor(bytes / 5e6);
}

/** A record that exists, but whose value the browser failed to read. */
class UnreadableRecord extends Error {}

/** A connection to IndexedDB, made on demand and made again after any failure. */
export class Database {
  #connection: Promise<IDBDatabase> | undefined;

  constructor(readonly storeName: StoreName) {}

  /**
   * Runs `body` in one transaction: all of its writes reach the disk, or none. `body` must await
   * each of its requests and nothing else, and it may run more than once.
   */
  transact<T>(mode: Mode, limits: Limits, body: Body<T>): Promise<T> {
    return within(limits, WAITING, async (signal) => {
      signal.addEventListener("abort", () => this.close());
      // A lost connection and a damaged file give the same error. Only damage gives it twice.
      for (let isRetry = false; ; isRetry = true) {
        try {
          this.#connection ??= connect(signal, () => this.close());
          return await run(await this.#connection, this.storeName, mode, signal, body);
        } catch (error) {
          throwIfAborted({ signals: [signal] });
          this.close(); // Safari can lose a connection without a "close" event.
          if (isRetry || !(error instanceof UnreadableRecord)) throw explain(error);
        }
      }
    });
  }

  /** Transactions under way still finish. */
  close(): void {
    this.#connection?.then((connection) => connection.close()).catch(() => {});
    this.#connection = undefined;
  }
}

/**
 * The values under a key or a range of keys. If the browser cannot read one, as when Chromium's
 * file for a large value is cut short, the transaction fails with `corrupt`.
 */
export async function readAll(
  store: IDBObjectStore,
  keys: IDBValidKey | IDBKeyRange,
): Promise<unknown[]> {
  // Counting reads no value, so it shows whether the connection itself works.
  const [count, values] = await Promise.allSettled([
    resultOf(store.count(keys)),
    resultOf(store.getAll(keys)),
  ]);
  if (count.status === "rejected") throw count.reason;
  if (values.status === "fulfilled") return values.value as unknown[];
  const cause = values.reason as DOMException;
  const isUnreadable = ["UnknownError", "NotReadableError", "NotFoundError"].includes(cause.name);
  throw isUnreadable ? new UnreadableRecord(cause.message, { cause }) : cause;
}

export function hasCode(error: unknown, ...codes: FilterError["code"][]): error is FilterError {
  return error instanceof FilterError && codes.includes(error.code);
}

async function connect(signal: AbortSignal, onLost: () => void): Promise<IDBDatabase> {
  async function open(): Promise<IDBDatabase> {
    const request = indexedDB.open(NAME, VERSION);
    request.addEventListener("upgradeneeded", () => {
      for (const store of STORES) request.result.createObjectStore(store);
      abortOn(signal, request.transaction as IDBTransaction);
    });
    const connection = await resultOf(request);
    // Never stand in the way of a page that deletes or upgrades the database.
    connection.addEventListener("versionchange", onLost);
    connection.addEventListener("close", onLost);
    return connection;
  }
  try {
    // Safari's first attempt can fail for no reason.
    return await evictingOthers(() =>
      open().catch(() => (throwIfAborted({ signals: [signal] }), open())),
    );
  } catch (cause) {
    const { name, message } = cause as Error;
    if (name === "QuotaExceededError" || name === "VersionError") throw cause;
    throw new FilterError("storage-unavailable", `IndexedDB cannot be used here: ${message}`, {
      cause,
    });
  }
}

async function run<T>(
  connection: IDBDatabase,
  storeName: StoreName,
  mode: Mode,
  signal: AbortSignal,
  body: Body<T>,
): Promise<T> {
  throwIfAborted({ signals: [signal] });
  const transaction = connection.transaction(storeName, mode, { durability: "strict" });
  const abort = abortOn(signal, transaction);
  const isCommitted = new Promise((resolve) => {
    transaction.addEventListener("complete", () => resolve(true));
    transaction.addEventListener("abort", () => resolve(false));
  });
  try {
    const result = await body(transaction.objectStore(storeName));
    if (await isCommitted) return result;
    throw new DOMException("the transaction was aborted", "AbortError");
  } catch (error) {
    abort();
    // When the browser aborts a transaction, its requests fail with an error that hides the cause.
    throw (error as Error).name === "AbortError" ? (transaction.error ?? error) : error;
  }
}

/** Aborts `transaction` when `signal` fires, or when the returned function is called. */
function abortOn(signal: AbortSignal, transaction: IDBTransaction): () => void {
  const abort = () => {
    try {
      transaction.abort();
    } catch {
      // It has ended already.
    }
  };
  signal.addEventListener("abort", abort);
  return abort;
}

function explain(cause: unknown): unknown {
  const fail = (code: FilterError["code"], message: string) =>
    new FilterError(code, message, { cause });
  if (cause instanceof UnreadableRecord) {
    return fail("corrupt", `the browser cannot read it: ${cause.message}`);
  }
  if (!(cause instanceof DOMException)) return cause;
  switch (cause.name) {
    case "QuotaExceededError":
      return fail("storage-full", "nothing was saved: this site's storage quota is full");
    case "VersionError":
      return fail("unsupported-version", "the stored filters belong to a later release");
    default:
      return fail("storage-failed", `IndexedDB failed with ${cause.name}: ${cause.message}`);
  }
}
