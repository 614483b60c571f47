// Changes a store from a process of its own: `store-writer.ts HOME approve|calls COUNT`.

import { approvalOf } from '../../host/lifecycle/approve.ts';
import { openStore } from '../../host/store/store.ts';
import { draftOf, makeRecipe } from './notes-app.ts';

const [home = '', job, count] = process.argv.slice(2);
const store = openStore(home);
const { app, tools } = await store.getApp('notes');
for (let turn = 0; turn < Number(count); turn += 1) {
  if (job === 'calls') {
    await store.recordCall('notes', {
      tool: 'list_notes',
      at: `${process.pid} ${turn}`,
      milliseconds: 1,
      success: true,
    });
  } else {
    const { drafts } = await store.saveDraft(app, draftOf(makeRecipe(`tool_${tools.length + turn}`)), 'sandbox');
    await store.approve('notes', drafts.map(approvalOf));
  }
}
