import { afterEach, beforeEach, expect, test } from 'vitest';
import { approvalOf } from '../../host/lifecycle/approve.ts';
import { openStore, type Store } from '../../host/store/store.ts';
import { addRoutes, secondsForRoutes } from '../../shared/lifecycle/routes.ts';
import { routeKeyOf } from '../../shared/recipe/routable.ts';
import { agentCall } from '../support/authority.ts';
import { installLedger, LEDGER_RECIPES } from '../support/ledger.ts';
import { type Home, makeHome } from '../support/mcp.ts';

const ROUTE = { takes: [{ param: 'text' }], reads: [{ isPage: true }] };

let home: Home;
let store: Store;
let asked: string[];
beforeEach(async () => {
  home = makeHome();
  store = openStore(home.path);
  const recipes = LEDGER_RECIPES.filter(({ id }) => id !== 'attach_file');
  await installLedger(home.path, 'http://127.0.0.1:1/', { profile: 'sandbox', recipes });
});
afterEach(() => home.remove());

/** Seeks routes with a stand-in for the browser, which tries only the first tool and proves a route only for a read. */
async function seekOne() {
  const findRoutes = async ({ recipes }) => {
    asked = recipes.map(({ id }) => id);
    const [first] = recipes;
    return first.risk === 'safe'
      ? { routes: [{ id: first.id, key: routeKeyOf(first), direct: ROUTE }], missed: {} }
      : { routes: [], missed: { [first.name]: 'nothing explains its body.text' } };
  };
  return addRoutes(store, { service: { findRoutes } }, await store.getApp('ledger'), 60, agentCall());
}

test('a tool that got no route is tried last the next time, and says why', async () => {
  expect((await seekOne()).withoutRoute).toEqual({ add_entry: 'nothing explains its body.text' });
  expect(secondsForRoutes(100, await store.getApp('ledger'))).toBe(50);
  const stored = await seekOne();
  expect(asked).toEqual(['find_entries', 'add_entry']);
  expect(secondsForRoutes(100, stored)).toBe(25);
});

test('the route of an approved tool is a change that waits for approval', async () => {
  await seekOne();
  const { tools, drafts } = await seekOne();
  expect(tools.map(({ recipe }) => recipe.direct)).toEqual([undefined, undefined]);
  expect(drafts).toMatchObject([{ change: 'changed', recipe: { id: 'find_entries', direct: ROUTE } }]);
  const approved = await store.approve('ledger', drafts.map(approvalOf));
  expect(approved.tools.map(({ recipe }) => recipe.direct)).toEqual([undefined, ROUTE]);
});
