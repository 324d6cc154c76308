/** Raise it when the same history would get other items or verdicts: the stored counts are then worked out again. */
export const ANALYSIS_VERSION = 10;
