import { Command } from 'commander';
import { VERSION } from '../../shared/bridge/messages.ts';
import { appCommands } from './app-commands.ts';
import { doctorCommand } from './doctor.ts';
import { openCommand } from './open.ts';
import { serveCommand } from './serve.ts';
import { setupCommand } from './setup.ts';
import { uninstallCommand } from './uninstall.ts';

export function createProgram(): Command {
  const program = new Command('rote')
    .description('Learns a web app once and turns it into MCP tools that run in one call.')
    .version(VERSION)
    .showHelpAfterError('Add --help for usage.')
    .exitOverride();
  for (const addCommand of [setupCommand, openCommand, serveCommand, ...appCommands, doctorCommand, uninstallCommand])
    addCommand(program);
  return program;
}
