import { OPTIONS } from '../options.ts';
import { listed, printProblems, tally } from '../report.ts';
import { type DeskCall, type DeskResult, type Facts, isPossible, judge, PROBLEMS } from './judge.ts';
import type { Fault } from './server.ts';

interface Attempt {
  name: string;
  call: DeskCall;
  fault?: Fault;
  /** The fault or kill that it met. */
  struck?: string;
  milliseconds: number;
}

const MOST_FAILING_SHARE = 0.01;

/** What the calls of one soak came to. */
export class Findings {
  readonly struckWrites = { made: 0, unknown: 0, late: 0 };
  private readonly problems: Record<string, string[]> = Object.fromEntries(PROBLEMS.map((kind) => [kind, []]));
  private readonly outcomes = {};
  private readonly faults = {};
  private readonly unstruck = { calls: 0, failed: [] as string[] };
  private calls = 0;
  private slowest = 0;

  /** Says whether it was a possible call that met no fault. */
  note({ name, call, fault, struck, milliseconds }: Attempt, result: DeskResult, facts: Facts): boolean {
    const { changes } = facts;
    const told = `${name} ${JSON.stringify({ ...call, fault, struck, changes })} gave ${JSON.stringify(result).slice(0, 400)}`;
    const problem = result.category === 'no answer' ? 'hung calls' : judge(call, result, facts);
    if (problem) this.problems[problem]?.push(told);
    if (problem) console.error(`${problem}: ${told}`);
    this.calls += 1;
    this.slowest = Math.max(this.slowest, milliseconds);
    tally(this.outcomes, result.category ?? 'success');
    if (struck) {
      tally(this.faults, struck);
      this.struckWrites.made += changes.length;
      this.struckWrites.unknown += result.success ? 0 : changes.length;
    }
    if (struck || !isPossible(call, facts.before) || result.error?.startsWith('The same call')) return false;
    this.unstruck.calls += 1;
    if (!result.success || result.total_is_minimum) this.unstruck.failed.push(told);
    return true;
  }

  soFar(): string {
    return `${Object.values(this.problems).flat().length} problems, ${this.unstruck.failed.length} failed with no fault`;
  }

  print(setting: string): void {
    const { struckWrites, unstruck } = this;
    const share = unstruck.failed.length / unstruck.calls;
    console.log(`Seed ${OPTIONS.seed}: ${this.calls} calls ${setting}; each failed add sent once more
Struck by: ${listed(this.faults)}
Results: ${listed(this.outcomes)}; slowest call: ${(this.slowest / 1000).toFixed(1)} s
Writes made under a fault: ${struckWrites.made}, of which ${struckWrites.unknown} were called unknown; ${struckWrites.late} came only after that answer
Possible calls with no fault: ${unstruck.calls}, of which ${unstruck.failed.length} (${(share * 100).toFixed(2)}%) were called failed, unknown or incomplete`);
    for (const told of unstruck.failed.slice(0, 10)) console.log(`  ${told}`);
    printProblems({
      ...this.problems,
      'too many failures with no fault': share < MOST_FAILING_SHARE ? [] : [`${unstruck.failed.length}`],
    });
  }
}
