// What a script gives to `publishFilter`, and what it gets.

/** The flags of `bloomery publish`. */
export interface PublishOptions {
  /** The folder that the host serves. Keep it between runs. */
  to: string;
  /** Makes patches from this many earlier files. Default: 7. */
  keep?: number | undefined;
}

/** What `bloomery publish --json` prints. */
export interface PublishReport {
  /** The path of manifest.json. */
  manifest: string;
  /** The path of the published copy. */
  file: string;
  fileBytes: number;
  checksum: string;
  generation?: number;
  asOf?: number;
  /** The patches that lead to this file, from the newest earlier file first. */
  patches: { file: string; patchBytes: number }[];
  /** The names of the files that this run wrote, in order. Empty if nothing had to change. */
  written: string[];
  /** The names of the files that this run removed. */
  removed: string[];
  warnings: string[];
}
