import { setTimeout as delay } from 'node:timers/promises';
import { Command, InvalidArgumentError } from 'commander';
import { countTokens } from 'gpt-tokenizer';
import { messageOf } from '../../shared/result/result.ts';
import { until } from '../../tests/support/extension.ts';
import { chooseApps } from '../eval/apps/index.ts';
import { type Session, withSession } from '../eval/session.ts';
import { type Contender, openContenders } from './contenders.ts';
import { median } from './figures.ts';
import { provideTools } from './learned-tools.ts';
import { type Figure, type Measured, report } from './report.ts';
import { BENCH_TASKS, type BenchTask } from './tasks.ts';

const WARM_UP_ROUNDS = 2;
/** A page goes on loading after its task is done, and would slow the next contender. */
const REST_MS = 400;
const SAVING_MS = 3000;

interface Options {
  rounds: number;
  tools?: string;
}

async function once(task: BenchTask, { name, perform, inBrowser }: Contender, session: Session): Promise<Figure> {
  const round = task.round(session.app);
  await delay(REST_MS);
  const start = performance.now();
  const results = await perform(round);
  const milliseconds = performance.now() - start;
  const last = results.at(-1) ?? '';
  await until(`the app to bear out ${name}, which answered ${last}`, () => round.judge(last, inBrowser), SAVING_MS);
  return { calls: results.length, milliseconds, tokens: countTokens(results.join('\n')) };
}

/** The contenders take turns within each round, so that a slow minute or a growing list falls on all of them. */
async function measure(task: BenchTask, contenders: Contender[], session: Session, rounds: number): Promise<Measured> {
  const samples = contenders.map((): Figure[] => []);
  for (let round = -WARM_UP_ROUNDS; round < rounds; round += 1) {
    for (const [index, contender] of contenders.entries()) {
      const figure = await once(task, contender, session);
      if (round >= 0) samples[index]?.push(figure);
    }
  }
  const medians = (figures: Figure[] = []): Figure => ({
    calls: median(figures.map(({ calls }) => calls)),
    milliseconds: median(figures.map(({ milliseconds }) => milliseconds)),
    tokens: median(figures.map(({ tokens }) => tokens)),
  });
  return { task: task.name, by: new Map(contenders.map(({ name }, index) => [name, medians(samples[index])])) };
}

async function main(names: string[], { rounds, tools }: Options): Promise<void> {
  const measured: Measured[] = [];
  const apps = chooseApps(names).filter(({ name }) => BENCH_TASKS.some(({ app }) => app === name));
  if (apps.length === 0) throw new Error('None of these apps has a task in the benchmark.');
  for (const app of apps) {
    console.error(`Learning ${app.name}…`);
    await withSession(app, async (session) => {
      const closers: (() => Promise<void>)[] = [];
      try {
        const name = await provideTools(session, tools);
        const contenders = await openContenders(session, name, (close) => closers.unshift(close));
        for (const task of BENCH_TASKS.filter((each) => each.app === app.name)) {
          console.error(`Timing ${task.name}…`);
          measured.push(await measure(task, contenders, session, rounds));
        }
      } finally {
        for (const close of closers) await close();
      }
    }).catch((error: unknown) => {
      console.log(`${app.name} broke down: ${messageOf(error)}`);
      process.exitCode = 1;
    });
  }
  if (measured.length > 0) report(measured, rounds);
}

function parseRounds(typed: string): number {
  if (/^[1-9]\d*$/.test(typed)) return Number(typed);
  throw new InvalidArgumentError('Give a whole number, such as 7.');
}

const program: Command = new Command('npm run bench --')
  .description('Times learned tools against two general browser servers and a hand-written script, on real apps.')
  .argument('[apps...]', 'todomvc, gitea, django or mailpit (default: all)')
  .option('--rounds <count>', 'how often each contender does each task', parseRounds, 7)
  .option('--tools <folder>', 'keep the learned tools here, and use them again in place of learning')
  .action(main);

await program.parseAsync().catch((error: unknown) => program.error(messageOf(error), { exitCode: 2 }));
