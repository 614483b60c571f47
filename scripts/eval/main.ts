import { Command, Option } from 'commander';
import { messageOf } from '../../shared/result/result.ts';
import { chooseApps, REAL_APPS } from './apps/index.ts';
import { redraft, scoreFinding } from './offline.ts';
import type { Options } from './online.ts';

async function main(names: string[], { offline, ...options }: Options & { offline?: boolean }): Promise<void> {
  const apps = chooseApps(names);
  if (offline) {
    for (const { name } of apps) console.log((await redraft(name)).join('\n'));
    console.log((await scoreFinding(apps.map(({ name }) => name))).join('\n'));
    return;
  }
  await (await import('../build/build.ts')).buildAll();
  // It imports the page scripts, which the build has just made.
  await (await import('./online.ts')).evaluateApps(apps, options);
}

const program: Command = new Command('npm run eval --')
  .description("Learns real apps with no help, calls the tools through MCP, and judges by the apps' own data.")
  .argument('[apps...]', `names, or their beginnings: ${REAL_APPS.map(({ name }) => name).join(', ')}`)
  .option('--details', 'print every draft, task and call')
  .option('--busy', 'keep one core busy, and give learning twice its time')
  .option('--offline', 'draft again from the cached traces, with no browser, and show what changed')
  .addOption(
    new Option('--only <part>', 'run one part').choices(['learning', 'routes', 'teaching', 'lessons', 'watching']),
  )
  .action(main);
await program.parseAsync().catch((error: unknown) => program.error(messageOf(error), { exitCode: 2 }));
