import type { CliCommand } from './command.ts';

export const appCommands: CliCommand[] = [];
