import { Command, Option } from 'commander';
import { messageOf } from '../../shared/result/result.ts';
import { chooseApps, REAL_APPS } from './apps/index.ts';
import type { RealApp } from './apps/real-app.ts';
import { type Evaluation, evaluate } from './evaluate.ts';
import { describeAttempt, details, didHarm, table } from './report.ts';
import { type Session, withSession } from './session.ts';
import { TEACHING_SCENARIOS } from './teaching/index.ts';

interface Options {
  details?: boolean;
  only?: 'learning' | 'teaching';
}

async function main(names: string[], options: Options): Promise<void> {
  const evaluations: Evaluation[] = [];
  const taught: string[] = [];
  for (const app of chooseApps(names)) {
    if (options.only !== 'teaching') {
      await run(app, 'Learning', async (session) => {
        const evaluation = await evaluate(session);
        evaluations.push(evaluation);
        if (options.details) console.log(`${details(evaluation)}\n`);
        if (didHarm(evaluation)) process.exitCode = 1;
      });
    }
    if (options.only === 'learning') continue;
    for (const scenario of TEACHING_SCENARIOS.filter((each) => each.app === app.name)) {
      await run(app, 'Teaching', async (session) => {
        const attempts = await scenario.run(session);
        taught.push(...attempts.map((attempt) => `${app.name}: ${describeAttempt(attempt)}`));
        if (attempts.some(({ verdict }) => verdict === 'false success')) process.exitCode = 1;
      });
    }
  }
  if (evaluations.length > 0) console.log(table(evaluations));
  if (taught.length > 0) console.log(`\nTeaching\n${taught.join('\n')}`);
}

/** One app that breaks down fails the run, but does not stop the others. */
async function run(app: RealApp, doing: string, use: (session: Session) => Promise<void>): Promise<void> {
  console.error(`${doing} ${app.name}…`);
  await withSession(app, use).catch((error: unknown) => {
    console.log(`${app.name} broke down: ${messageOf(error)}`);
    process.exitCode = 1;
  });
}

const program: Command = new Command('npm run eval --')
  .description("Learns real apps with no help, calls the tools through MCP, and judges by the apps' own data.")
  .argument('[apps...]', `names, or their beginnings: ${REAL_APPS.map(({ name }) => name).join(', ')}`)
  .option('--details', 'print every draft, task and call')
  .addOption(new Option('--only <part>', 'run one part').choices(['learning', 'teaching']))
  .action(main);
await program.parseAsync().catch((error: unknown) => program.error(messageOf(error), { exitCode: 2 }));
