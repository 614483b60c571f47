import { isSame } from '../direct/data.ts';
import type { LightTab } from '../direct/light-tab.ts';
import { accountIn } from '../engine/view.ts';
import { type Account, withoutGuesses } from '../protocol/account.ts';
import type { DirectRoute } from '../recipe/direct-route.ts';
import { type Evidence, isAboutSelf } from './explain.ts';
import type { Exchange } from './sources.ts';
import { Hopeless } from './unproven.ts';

/**
 * How a write's route finds who is signed in, so that it notices another account as surely as the page does. `known` is
 * the account that it was learned with.
 */
export async function accountOf(
  light: LightTab,
  { runs, sources, needs }: Evidence,
  exchanges: Exchange[],
  known?: Account,
): Promise<DirectRoute['account']> {
  const shown = Object.entries(known ? runs[0].account : withoutGuesses(runs[0].account)).filter(
    ([place]) => !known || place in known,
  );
  if (shown.length === 0) return undefined;
  const pages = exchanges.filter(({ seen }) => seen[0].navigation);
  for (const page of pages.toSorted((one, other) => Number(needs.reads.has(other)) - Number(needs.reads.has(one)))) {
    await light.show(page.seen[0].url, page.seen[0].answer);
    const inert = await accountIn(light.tab);
    if (!shown.some(([place, name]) => inert[place] === name)) continue;
    needs.read(page);
    return undefined;
  }
  const own = sources.filter((source) => isAboutSelf(source) && isSame(...source.values) && source.values[0]);
  for (const [place, name] of shown) {
    const whole = own.find(({ values }) => String(values[0]) === name);
    if (whole) return { [place]: [needs.use(whole)] };
    for (const first of own.filter(({ values }) => name.startsWith(`${values[0]} `))) {
      const last = own.find(({ values }) => `${first.values[0]} ${values[0]}` === name);
      if (last) return { [place]: [needs.use(first), ' ', needs.use(last)] };
    }
  }
  throw new Hopeless('no answer says who is signed in');
}
