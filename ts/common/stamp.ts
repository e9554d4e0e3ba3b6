/** Which version of its list a filter holds. Both fields are integers, from 0. */
export interface Stamp {
  /** A number that rises with each version of the list. */
  generation?: number;
  /**
   * Epoch ms. Every key committed before this time is in the filter, so take it before reading the
   * source.
   */
  asOf?: number;
}

/** The stamp of a file, for which the engine gives -1 where a field is absent. */
export const stampOf = (generation: number, asOf: number): Readonly<Stamp> =>
  Object.freeze({ ...(generation >= 0 && { generation }), ...(asOf >= 0 && { asOf }) });
