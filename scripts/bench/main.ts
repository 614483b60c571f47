import { setTimeout as delay } from 'node:timers/promises';
import { Command, InvalidArgumentError } from 'commander';
import { countTokens } from 'gpt-tokenizer';
import { messageOf } from '../../shared/result/result.ts';
import { until } from '../../tests/support/extension.ts';
import { chooseApps } from '../eval/apps/index.ts';
import { type Session, withSession } from '../eval/session.ts';
import { type Contender, coldContender, NAMES, openContenders } from './contenders.ts';
import { median } from './figures.ts';
import { provideTools } from './learned-tools.ts';
import { type Figure, type Measured, report } from './report.ts';
import { BENCH_TASKS } from './tasks/index.ts';
import type { BenchTask } from './tasks/task.ts';

const WARM_UP_ROUNDS = 2;
const COLD_ROUNDS = 3;
/** A page goes on loading after its task is done, and would slow the next contender. */
const REST_MS = 400;
/** Some apps save a moment after they show a change. */
const SAVING_MS = 3000;

interface Options {
  rounds: number;
  tools?: string;
}

async function once(task: BenchTask, contender: Contender, session: Session): Promise<Figure> {
  const { name, prepare, perform, inBrowser } = contender;
  const round = task.round(session.app);
  await prepare?.();
  await delay(REST_MS);
  const start = performance.now();
  const results = await perform(round);
  const milliseconds = performance.now() - start;
  const last = results.at(-1) ?? '';
  await until(`the app to bear out ${name}, which answered ${last}`, () => round.judge(last, inBrowser), SAVING_MS);
  const isDirect = last.includes('"via":"direct"');
  return { calls: results.length, milliseconds, tokens: countTokens(results.join('\n')), isDirect };
}

/** The contenders take turns within each round, so that a slow minute or a growing list falls on all of them. */
async function measure(
  task: BenchTask,
  contenders: Contender[],
  session: Session,
  { warmUps, rounds }: { warmUps: number; rounds: number },
): Promise<[string, Figure][]> {
  const samples = new Map(contenders.map((contender) => [contender, [] as Figure[]]));
  for (let round = -warmUps; round < rounds; round += 1) {
    for (const [contender, figures] of samples) {
      const figure = await once(task, contender, session).catch((error: unknown) => {
        // A script that checks nothing may outrun its page. Rote gets no second try.
        if (contender.name !== NAMES.script) throw error;
        console.error(`The script is run again: ${messageOf(error)}`);
        return once(task, contender, session);
      });
      if (round >= 0) figures.push(figure);
    }
  }
  return [...samples].map(([{ name }, figures]) => [
    name,
    {
      calls: median(figures.map(({ calls }) => calls)),
      milliseconds: median(figures.map(({ milliseconds }) => milliseconds)),
      tokens: median(figures.map(({ tokens }) => tokens)),
      isDirect: figures.every(({ isDirect }) => isDirect),
    },
  ]);
}

async function measureApp(session: Session, { rounds, tools }: Options): Promise<Measured[]> {
  const closers: (() => Promise<void>)[] = [];
  const measured: Measured[] = [];
  try {
    const name = await provideTools(session, tools);
    const all = await openContenders(session, name, (close) => closers.unshift(close));
    const cold = await coldContender(session, name);
    for (const task of BENCH_TASKS.filter((each) => each.app === session.app.name)) {
      console.error(`Timing ${task.name}…`);
      const contenders = all.filter((each) => each.name !== NAMES.requests || task.round(session.app).requests);
      const warm = await measure(task, contenders, session, { warmUps: WARM_UP_ROUNDS, rounds });
      const first = await measure(task, [cold], session, { warmUps: 0, rounds: Math.min(rounds, COLD_ROUNDS) });
      measured.push({ task: task.name, by: new Map([...warm, ...first]) });
    }
  } finally {
    for (const close of closers) await close();
  }
  return measured;
}

async function main(names: string[], options: Options): Promise<void> {
  const measured: Measured[] = [];
  const apps = chooseApps(names).filter(({ name }) => BENCH_TASKS.some(({ app }) => app === name));
  if (apps.length === 0) throw new Error('None of these apps has a task in the benchmark.');
  for (const app of apps) {
    console.error(`Learning ${app.name}…`);
    try {
      measured.push(...(await withSession(app, (session) => measureApp(session, options))));
    } catch (error) {
      console.log(`${app.name} broke down: ${messageOf(error)}`);
      process.exitCode = 1;
    }
  }
  if (measured.length > 0) report(measured, options.rounds);
}

function parseRounds(typed: string): number {
  if (/^[1-9]\d*$/.test(typed)) return Number(typed);
  throw new InvalidArgumentError('Give a whole number, such as 7.');
}

const program: Command = new Command('npm run bench --')
  .description('Times learned tools against two general browser servers and two hand-written floors, on real apps.')
  .argument('[apps...]', `${[...new Set(BENCH_TASKS.map(({ app }) => app))].join(', ')} (default: all)`)
  .option('--rounds <count>', 'how often each contender does each task', parseRounds, 7)
  .option('--tools <folder>', 'keep the learned tools here, and use them again in place of learning')
  .action(main);

await program.parseAsync().catch((error: unknown) => program.error(messageOf(error), { exitCode: 2 }));
