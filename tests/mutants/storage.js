// Faults in persistent and remote filters. index.js describes the rows.
const [PERSISTENT, REMOTE] = ["ts/storage/persistent", "ts/storage/remote"];

// prettier-ignore
export default [
  ["a log's length is trusted", `${PERSISTENT}/records.ts`, "skipped + 1, Infinity)", "skipped + 1, Math.max(log.length, skipped + 1))", "browser/storage/integrity"],
  ["a head's time is trusted", `${PERSISTENT}/records.ts`, " && time === head.copy?.time", "", "browser/storage/integrity"],
  ["a copy's time of publishing is trusted", `${REMOTE}/cache.ts`, " || isChanged", "", "browser/storage/remote-filter"],
  ["a log entry's checksum is ignored", `${PERSISTENT}/records.ts`, "checksum === checksumOf({ bytes, offsets }, savedAt)", "true", "browser/storage/integrity"],
  ["the checksum of a log entry changes", `${PERSISTENT}/checksum.ts`, "savedAt ?? -1", "savedAt ?? 0", "released/1.1/storage"],
  ["the log of a live filter is swept", `${PERSISTENT}/records.ts`, "!head.log && head.file.length > HAS_LOG.length", "true", "browser/storage/integrity"],
  ["a rewrite leaves the old log", `${PERSISTENT}/records.ts`, "await this.deleteLog();\n    if (file", "if (file", "browser/storage/log"],
  ["a rewrite drops the waiting keys", `${PERSISTENT}/stored-filter.ts`, "for (const pack of waiting) filter.addMany(keysOf(pack));", "", "browser/storage/kinds"],
  ["a deleted filter's journal is adopted", `${PERSISTENT}/stored-filter.ts`, "filterId === this.#id", "filterId", "browser/storage/persistent-filter browser/storage/tabs"],
  ["a logged key is renewed by each load", `${PERSISTENT}/stored-filter.ts`, "clock.at(entry.savedAt,", "clock.at(undefined,", "released/1.1/storage"],
  ["a key that seems present is not saved", `${PERSISTENT}/synchronizer.ts`, "this.#keep([key]);", "if (isNew) this.#keep([key]);", "browser/storage/persistent-filter browser/storage/tabs"],
  ["keys added during a load are lost", `${PERSISTENT}/synchronizer.ts`, "if (!inFilter.has(pack.id)) filter.addMany(keysOf(pack));", ";", "browser/storage/persistent-filter browser/storage/tabs"],
  ["an older remote file is accepted", `${REMOTE}/client.ts`, "held && whyOlder(offer.current, held.release)", "undefined", "browser/storage/remote-filter"],
  ["a remote file need not be the manifest's", `${REMOTE}/verified-file.ts`, '["checksum", "size",', '["size",', "browser/storage/remote-filter"],
];
