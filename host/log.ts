export const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

/** Messages hold no arguments and no results, which may be private. */
export type Log = (level: Exclude<LogLevel, 'silent'>, message: string) => void;

/** Writes to stderr, because stdout carries the protocol. */
export function createLog(threshold: LogLevel): Log {
  return (level: LogLevel, message: string): void => {
    if (LOG_LEVELS.indexOf(level) < LOG_LEVELS.indexOf(threshold)) return;
    process.stderr.write(`rote ${level}: ${message.replace(/\p{Cc}/gu, ' ')}\n`);
  };
}
