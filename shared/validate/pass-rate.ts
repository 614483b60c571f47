/** An app is failing, and is not registered, when a smaller share of the tools that were tried works. */
export const PASS_RATE = 0.7;
