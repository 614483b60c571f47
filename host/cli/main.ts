#!/usr/bin/env node
import { CommanderError } from 'commander';
import { toFailure } from '../../shared/result/result.ts';
import { createProgram } from './program.ts';

const WRONG_USAGE = 2;

// Whoever reads the output may stop early, as `head` does.
process.stdout.on('error', () => undefined);

try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : WRONG_USAGE;
  else {
    const failure = toFailure(error);
    if (process.argv.includes('--json')) process.stdout.write(`${JSON.stringify(failure, null, 2)}\n`);
    // A page's text can be in the message, and must not be able to steer the terminal.
    process.stderr.write(`${failure.error}\n${failure.hint}\n`.replace(/(?!\n)[\p{Cc}\p{Bidi_Control}]/gu, ' '));
    process.exitCode = 1;
  }
}
