import { carries, plainText } from '../engine/payload.ts';
import { fold } from '../language/words.ts';
import { reachesServer, signatureOf, typedParameters } from '../learn/held-writes.ts';
import { pathPattern } from '../learn/infer/outcome.ts';
import { segmentsOf } from '../recipe/address.ts';
import type { Arguments } from '../recipe/recipe.ts';
import type { Check, Step } from '../recipe/step.ts';
import { plainestOf, type Write } from '../tab/traffic.ts';

/** One pass over some steps: the values used, and what the app wrote after each step. */
export interface Pass {
  steps: Step[];
  args: Arguments;
  writes: Write[][];
}

/** A write that the tool is there to make. */
export interface Change {
  /** The index of the step that causes it. */
  step: number;
  write: Write;
  check: Check;
}

const PASSIVE = /^(read|wait_for|answer_dialog|scroll|hover)$/;

/** The writes that make the change, in order. `background` has the signatures of what the app sends merely on loading. */
export function changesIn({ steps, args, writes }: Pass, background: string[]): Change[] {
  const typed = [...new Set(typedParameters({ steps }))].filter((name) =>
    /[\p{L}\p{N}]/u.test(String(args[name] ?? '')),
  );
  const isRoutine = (write: Write): boolean =>
    !write.navigation && reachesServer(write) && background.includes(signatureOf(write));
  const values = Object.values(args).map((value) => fold(String(value)));
  const telling = new Set(plainestOf(writes.flat().filter((write) => !isRoutine(write) || write.presumed)));
  const all = writes.flatMap((group, index) =>
    group
      .filter((write) => !write.url.startsWith('cookie:') && (!write.presumed || telling.has(write)))
      .map((write) => ({
        write,
        // A dialog's answer completes the step before it.
        step: steps.findLastIndex((step, at) => at <= index && !PASSIVE.test(step.do)),
        carried: typed.filter((name) => carries(plainText(write), args[name])),
        namesRecord: URL.canParse(write.url) && segmentsOf(write.url).some((segment) => values.includes(fold(segment))),
      }))
      .filter(({ step }) => step >= 0 && steps[step]?.do !== 'open'),
  );
  const unusual = all.filter(({ write }) => !isRoutine(write));
  const sent = unusual.filter(({ write }) => reachesServer(write));
  // An app that saves everything to one address does so on loading too.
  const carrying = all.filter(({ write, carried }) => reachesServer(write) && carried.length > 0);
  const own = sent.length > 0 ? sent : carrying.length > 0 ? carrying : unusual;
  const weight = (each: (typeof own)[number]): number =>
    each.carried.length * 4 + Number(each.write.navigation) * 2 + Number(each.namesRecord);
  const changes: Change[] = [];
  const covered = new Set<string>();
  for (const step of [...new Set(own.map((each) => each.step))].reverse()) {
    const [best] = own.filter((each) => each.step === step).sort((first, second) => weight(second) - weight(first));
    // Earlier writes are drafts of the last one, unless they hold something that it does not.
    if (!best || (changes.length > 0 && !best.write.navigation && best.carried.every((name) => covered.has(name))))
      continue;
    for (const name of best.carried) covered.add(name);
    const { write, carried } = best;
    const carry = carried.length > 0 ? { carries: carried } : {};
    // Turning a thing off often goes by another method.
    const method =
      steps[step]?.do === 'set_checked' && write.method !== 'SOCKET' && !write.presumed ? '*' : write.method;
    const check: Check = reachesServer(write)
      ? { check: 'request', method, path: pathPattern(write.url, args), ...carry }
      : { check: 'storage', ...carry };
    changes.unshift({ step, write, check });
  }
  return changes;
}

/** A part of a write's path that differed between two passes may differ again. */
export function widened(changes: Change[], others: Change[]): Change[] {
  return changes.map((change, index) => {
    const [{ check }, other] = [change, others[index]?.check];
    if (check.check !== 'request' || other?.check !== 'request' || others.length !== changes.length) return change;
    const [own, theirs] = [check.path.split('/'), other.path.split('/')];
    const differing = own.filter((segment, at) => segment !== theirs[at]);
    if (check.method !== other.method || own.length !== theirs.length || differing.length !== 1 || own.length < 3)
      return change;
    return {
      ...change,
      check: { ...check, path: own.map((segment, at) => (segment === theirs[at] ? segment : '*')).join('/') },
    };
  });
}
