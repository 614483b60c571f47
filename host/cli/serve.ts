import { type Command, InvalidArgumentError, Option } from 'commander';
import { createLog, LOG_LEVELS, type LogLevel } from '../log.ts';
import { withContext } from './command.ts';

interface ServeOptions {
  transport: 'stdio' | 'sse' | 'http';
  host: string;
  port: number;
  logLevel: LogLevel;
  apps?: string[];
  compact?: boolean;
}

export function serveCommand(program: Command): void {
  program
    .command('serve')
    .description('Run the MCP server')
    .addOption(choiceOption('--transport <name>', 'how clients connect', ['stdio', 'sse', 'http'], 'stdio'))
    .option('--host <address>', 'the address to listen on, for sse and http', '127.0.0.1')
    .option('--port <number>', 'the port to listen on, for sse and http', parsePort, 8808)
    .addOption(choiceOption('--log-level <level>', 'the least level to log to stderr', LOG_LEVELS, 'info'))
    .option('--apps <a,b>', 'offer only these apps', (list) =>
      list
        .toLowerCase()
        .split(/[\s,]+/)
        .filter(Boolean),
    )
    .option('--compact', 'leave learned tools out of the tool list; find_tools finds them, and run_tools calls them')
    .action(serve);
}

function serve({ transport, host, port, logLevel, apps, compact }: ServeOptions): Promise<void> {
  return withContext(async ({ store, browsers, signal }) => {
    const log = createLog(logLevel);
    // A client does not restart a server that has died, so one stray rejection must not end it.
    process.on('unhandledRejection', (error) => log('error', String(error)));
    for (const app of apps ?? []) {
      store
        .getApp(app)
        .catch(() => log('warn', `--apps names "${app}", which is not a learned app. See \`rote list\`.`));
    }
    const { createRoteServer } = await import('../mcp/rote-server.ts');
    const createServer = (): ReturnType<typeof createRoteServer> =>
      createRoteServer({ store, browsers, apps, isCompact: compact }, log);
    if (transport === 'stdio') {
      const { serveStdio } = await import('../mcp/stdio.ts');
      return serveStdio(createServer(), signal);
    }
    const { serveHttp } = await import('../mcp/http.ts');
    return serveHttp({ transport, host, port, createServer, log, signal });
  });
}

/** Like commander's own choices, but in any letter case. */
function choiceOption(flags: string, description: string, choices: readonly string[], preset: string): Option {
  return new Option(flags, description)
    .choices(choices)
    .default(preset)
    .argParser((typed) => {
      const choice = typed.toLowerCase().replace(/^warning$/, 'warn');
      if (choices.includes(choice)) return choice;
      throw new InvalidArgumentError(`Allowed choices are ${choices.join(', ')}.`);
    });
}

function parsePort(typed: string): number {
  if (/^\d+$/.test(typed) && Number(typed) <= 65_535) return Number(typed);
  throw new InvalidArgumentError('A port is a number from 0 to 65535.');
}
