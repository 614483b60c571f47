import { FLOOR, ROTE_WAYS } from './contenders.ts';
import { geometricMean, holdTo, machine, table } from './figures.ts';
import { PEERS } from './peers.ts';

export interface Figure {
  calls: number;
  milliseconds: number;
  tokens: number;
}

export interface Measured {
  task: string;
  /** Medians, by contender. */
  by: Map<string, Figure>;
}

const TARGETS = { floorFactor: 1.25, floorSlackMs: 25, timesFaster: 2.5, timesFewerTokens: 10 };

export function report(measured: Measured[], rounds: number): void {
  const names = [...(measured[0]?.by.keys() ?? [])];
  const rows = measured.map(({ task, by }) => [task, ...[...by].map(([name, figure]) => cell(name, figure))]);
  console.log(`${table([['Task', ...names], ...rows])}\n\nMedians of ${rounds}. ${machine()}`);
  for (const way of ROTE_WAYS) {
    console.log(`\n${way}`);
    for (const { task, by } of measured) {
      const time = (name: string): number => by.get(name)?.milliseconds ?? Number.NaN;
      const most = time(FLOOR) * TARGETS.floorFactor + TARGETS.floorSlackMs;
      holdTo(`${task}, within ${most.toFixed(0)} ms`, `${time(way).toFixed(0)} ms`, time(way) <= most);
    }
    const [speed, thrift] = [lead(measured, way, 'milliseconds'), lead(measured, way, 'tokens')];
    holdTo(`${TARGETS.timesFaster} times as fast as the faster peer`, speed.toFixed(2), speed >= TARGETS.timesFaster);
    holdTo(
      `${TARGETS.timesFewerTokens} times fewer tokens than the better peer`,
      thrift.toFixed(1),
      thrift >= TARGETS.timesFewerTokens,
    );
  }
}

function cell(name: string, { calls, milliseconds, tokens }: Figure): string {
  const time = `${Math.round(milliseconds).toLocaleString('en')} ms`;
  if (name === FLOOR) return time;
  return `${calls} ${calls === 1 ? 'call' : 'calls'}, ${time}, ${tokens.toLocaleString('en')} tokens`;
}

/** How many times less Rote takes than the peer that does best on each task, by geometric mean. */
function lead(measured: Measured[], way: string, cost: keyof Figure): number {
  return geometricMean(
    measured.map(({ by }) => {
      const costOf = (name: string): number => by.get(name)?.[cost] ?? Number.NaN;
      return Math.min(...PEERS.map(({ name }) => costOf(name))) / costOf(way);
    }),
  );
}
