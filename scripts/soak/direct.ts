import { approvalOf } from '../../host/lifecycle/approve.ts';
import { openStore } from '../../host/store/store.ts';
import { withRoutes } from '../../tests/support/routes.ts';
import { deskRecipes } from './desk/recipes.ts';
import { RoutedDesk } from './desk/routed.ts';
import { FAULTS } from './desk/server.ts';
import { CLIENTS, soakDesks } from './desk/soak.ts';
import { listed, printProblems, tally } from './report.ts';

/** With fewer, the soak would say little of direct routes. */
const LEAST_DIRECT_SHARE = 0.9;

const [before, after]: [Record<string, number>, Record<string, number>] = [{}, {}];
let approved = 0;

const findings = await soakDesks({
  desks: Array.from({ length: CLIENTS }, (_, index) => new RoutedDesk(index % 2 === 1)),
  // The two that are left out are faults of a page's own scripts, which a direct route does not run.
  faults: [...FAULTS.filter((kind) => kind !== 'mute' && kind !== 'failing asides'), 'new token'],
  recipesFor: ({ site, isScripted }, index) => withRoutes(site.url(), deskRecipes(isScripted, index >= CLIENTS / 2)),
  async beforeCall({ home, app, desk }, share): Promise<void> {
    if (share >= 0.5) desk.change();
    // The person approves each route that has been learned again.
    const store = openStore(home);
    const { drafts } = await store.getApp(app);
    if (drafts.length > 0) await store.approve(app, drafts.map(approvalOf));
    approved += drafts.length;
  },
  onUnstruck: ({ hasChanged }, { via = 'no way' }) => tally(hasChanged ? after : before, via),
});
findings.print('by direct routes on a misbehaving app');
console.log(`With no fault, before the API changed: ${listed(before)}; after it: ${listed(after)}`);
console.log(`Routes learned again and approved: ${approved}`);
const { direct = 0, page = 0 } = before;
printProblems({ 'too few direct calls': direct > (direct + page) * LEAST_DIRECT_SHARE ? [] : [`${direct}`] });
