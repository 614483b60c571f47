import { Command } from 'commander';
import { VERSION } from '../../shared/protocol/bridge/messages.ts';
import { appCommands } from './app-commands.ts';
import { serveCommand } from './serve.ts';

export function createProgram(): Command {
  const program = new Command('rote')
    .description('Learns a web app once and turns it into MCP tools that run in one call.')
    .version(VERSION)
    .showHelpAfterError('Add --help for usage.')
    .exitOverride();
  for (const addCommand of [serveCommand, ...appCommands]) addCommand(program);
  return program;
}
