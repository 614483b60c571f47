import { NAMES } from './contenders.ts';
import { geometricMean, holdTo, machine, table } from './figures.ts';
import { PEERS } from './peers.ts';

export interface Figure {
  calls: number;
  milliseconds: number;
  tokens: number;
  isDirect: boolean;
}

export interface Measured {
  task: string;
  /** Medians, by contender. */
  by: Map<string, Figure>;
}

const TARGETS = { floorFactor: 1.25, scriptSlackMs: 25, requestsSlackMs: 15, timesFaster: 10, timesFewerTokens: 20 };
const WAYS = [NAMES.extension, NAMES.generated];

export function report(measured: Measured[], rounds: number): void {
  const tableOf = (names: string[], cell: (figure: Figure, name: string) => string): string =>
    table([
      ['Task', ...names],
      ...measured.map(({ task, by }) => [
        task,
        ...names.map((name) => (by.has(name) ? cell(by.get(name) as Figure, name) : '')),
      ]),
    ]);
  const peers = PEERS.map(({ name }) => name);
  console.log(`${tableOf([...Object.values(NAMES), ...peers], timeCell)}\n`);
  console.log(`${tableOf([NAMES.extension, ...peers], ({ calls, tokens }) => `${spelled(tokens)} in ${calls}`)}\n`);
  console.log(`Medians of ${rounds}; the second table has result tokens and calls. ${machine()}\n`);
  for (const each of measured) {
    holdToFloor(each, NAMES.page, NAMES.script, TARGETS.scriptSlackMs);
    for (const way of WAYS.filter((name) => each.by.get(name)?.isDirect))
      holdToFloor(each, way, NAMES.requests, TARGETS.requestsSlackMs);
  }
  const served = measured.filter(({ by }) => by.has(NAMES.requests));
  if (served.length === 0) return;
  for (const way of WAYS) {
    const [speed, thrift] = [lead(served, way, 'milliseconds'), lead(served, way, 'tokens')];
    holdTo(
      `${way}: ${TARGETS.timesFaster} times as fast as the faster peer`,
      speed.toFixed(2),
      speed >= TARGETS.timesFaster,
    );
    holdTo(
      `${way}: ${TARGETS.timesFewerTokens} times fewer tokens than the better peer`,
      thrift.toFixed(1),
      thrift >= TARGETS.timesFewerTokens,
    );
  }
  for (const name of [NAMES.requests, NAMES.script, NAMES.page, NAMES.cold])
    console.log(`${name}: ${lead(served, name, 'milliseconds').toFixed(2)} times as fast as the faster peer`);
}

function holdToFloor({ task, by }: Measured, way: string, floor: string, slackMs: number): void {
  const time = (name: string): number => by.get(name)?.milliseconds ?? Number.NaN;
  const most = time(floor) * TARGETS.floorFactor + slackMs;
  holdTo(`${task}, ${way}, within ${most.toFixed(0)} ms`, `${time(way).toFixed(0)} ms`, time(way) <= most);
}

function spelled(value: number): string {
  return Math.round(value).toLocaleString('en');
}

function timeCell({ milliseconds, isDirect }: Figure, name: string): string {
  return `${spelled(milliseconds)} ms${WAYS.includes(name) && !isDirect ? ' (page)' : ''}`;
}

/** How many times less a contender takes than the peer that does best on each task, by geometric mean. */
function lead(measured: Measured[], way: string, cost: 'milliseconds' | 'tokens'): number {
  return geometricMean(
    measured.map(({ by }) => {
      const costOf = (name: string): number => by.get(name)?.[cost] ?? Number.NaN;
      return Math.min(...PEERS.map(({ name }) => costOf(name))) / costOf(way);
    }),
  );
}
