import type { Command } from 'commander';
import { openBrowsers } from '../browser/browsers.ts';
import { type Environment, readEnvironment } from '../environment.ts';
import { interruption } from '../interruption.ts';
import type { RoteContext } from '../lifecycle/context.ts';
import { openStore } from '../store/store.ts';

/**
 * Adds one command to the program. Its action throws a RoteError, or sets `process.exitCode`, to fail.
 * It imports anything heavy inside the action, because `rote serve` loads every command's definition.
 */
export type CliCommand = (program: Command) => void;

export interface CommandContext extends RoteContext {
  environment: Environment;
  /** Aborts on Ctrl-C. */
  signal: AbortSignal;
}

/** Opens the store for a command, and afterwards closes any browser that the command started. */
export async function withContext<Result>(work: (context: CommandContext) => Promise<Result>): Promise<Result> {
  const environment = readEnvironment();
  const store = openStore(environment.home);
  const browsers = openBrowsers({ authority: store, environment, shareProfile: true });
  try {
    return await work({ store, browsers, environment, signal: interruption() });
  } finally {
    await browsers.close();
    await store.settled();
  }
}
