import { covers } from '../direct/coverage.ts';
import { agrees, isSame, valueAt } from '../direct/data.ts';
import type { LightTab, Line } from '../direct/light-tab.ts';
import { formatOf, type Message } from '../direct/message.ts';
import { followReads, prepareWrite, withPassage } from '../direct/run-route.ts';
import type { Answered, Outgoing } from '../page/direct.inject.ts';
import type { DirectRoute, KeptPart, Path } from '../recipe/direct-route.ts';
import type { Subject } from './derive.ts';
import { messageOf, type Observation, type Seen } from './observe.ts';
import { isAsShown } from './same-rows.ts';
import { leavesIn } from './sources.ts';
import { Unproven } from './unproven.ts';

/** A read must give the page's result, and a write must build the page's request, in both runs. No write is sent. */
export async function proveRoute(
  light: LightTab,
  { app, recipe, runs }: Subject,
  route: DirectRoute,
  signal: AbortSignal,
): Promise<void> {
  for (const run of runs) {
    const options = { app, recipe, args: run.args, signal };
    if (!covers(route.takes, run.args)) throw new Unproven('its values are of a kind that a route does not take');
    if (run.write) {
      const { request } = await withPassage(
        light,
        options,
        (passage) => prepareWrite(passage, route),
        new Recording(light, run),
      );
      await assertSameRequest(run.write, request, route);
      continue;
    }
    const output = await withPassage(light, options, (passage) => followReads(passage, route));
    const field = ['items', 'item', 'next_offset'].find((name) => !isAsShown(run.result[name], output[name]));
    if (field)
      throw new Unproven(`its ${field} would not be the page's${differenceIn(run.result[field], output[field])}`);
  }
  // The app must answer the light document as it did the page.
  if (route.write)
    await withPassage(light, { app, recipe, args: runs[0].args, signal }, (passage) => prepareWrite(passage, route));
}

function differenceIn(shown: unknown, direct: unknown): string {
  const [path] =
    [...leavesIn(shown), ...leavesIn(direct)].find(([at]) => !isAsShown(valueAt(shown, at), valueAt(direct, at))) ?? [];
  return path?.length ? `, at ${path.join('.')}` : '';
}

async function assertSameRequest(sent: Seen, built: Outgoing, { write }: DirectRoute): Promise<void> {
  const message = await messageOf(built);
  const fresh =
    write?.request.entries.filter(({ parts }) => parts.some((part) => typeof part === 'object' && 'fresh' in part)) ??
    [];
  const isJson = formatOf(sent) === 'json';
  const isAlike = (at: Path): boolean => {
    const [own, theirs] = [valueAt(message, at), valueAt(sent.message, at)];
    return own === theirs || (!isJson && own !== undefined && theirs !== undefined && agrees(own, theirs));
  };
  const isFresh = (at: Path): boolean => fresh.some((entry) => isSame(entry.at, at));
  const [differing] = [message, sent.message].flatMap(leavesIn).find(([at]) => !isFresh(at) && !isAlike(at)) ?? [];
  if (differing || built.method !== sent.method)
    throw new Unproven(`its ${differing?.join('.') ?? 'method'} would not be the page's`);
}

/** Answers with what the page was answered, since a token may be another each time. */
class Recording implements Line {
  constructor(
    private readonly light: LightTab,
    private readonly run: Observation,
  ) {}

  async read(request: Outgoing, isPage: boolean = false): Promise<Answered> {
    const asked = await messageOf(request);
    const isAsked = ({ path, query, body }: Message): boolean =>
      isSame([path, query, body], [asked.path, asked.query, asked.body]);
    const seen = this.run.reads.findLast(
      (each) => each.method === request.method && each.isPage === isPage && isAsked(each.message),
    );
    if (!seen) return this.light.read(request, isPage);
    if (isPage) await this.light.show(seen.url, seen.answer);
    return { status: 200, url: seen.url, headers: {}, body: seen.answer, isShown: isPage };
  }

  async kept(kind: KeptPart['kept'], name?: string): Promise<[string, string][]> {
    const { kept, reads } = this.run;
    const entries = kind === 'header' ? reads.flatMap(({ headers }) => Object.entries(headers)).reverse() : kept[kind];
    return entries.filter(([key]) => key === name);
  }
}
