/** Options for `expect.poll`, whose default of one second is too short for a busy machine. */
export const PATIENT = { timeout: 40_000 };
