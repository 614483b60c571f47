// Preloaded into n8n: sets up the owner and some workflows before the port opens.
const { randomUUID } = require('node:crypto');

const MANUAL = ['manualTrigger', 1, {}];
/** Due on the next 29 February, so a published workflow does not run by itself. */
const SCHEDULE = [
  'scheduleTrigger',
  1.2,
  { rule: { interval: [{ field: 'cronExpression', expression: '0 0 3 29 2 *' }] } },
];
const WORKFLOWS = [
  ['Weekly sales report', MANUAL, 'Add up the orders'],
  ['Invoice reminders', SCHEDULE, 'Find overdue bills'],
  ['Welcome new customers', MANUAL, 'Write the greeting'],
  ['Nightly backup', SCHEDULE, 'Name the copy'],
  ['Stock check', MANUAL, 'Count the shelves'],
  ['Old newsletter', MANUAL, 'Pick the readers'],
];

function node(name, [type, typeVersion, parameters], x) {
  return { id: randomUUID(), name, type: `n8n-nodes-base.${type}`, typeVersion, parameters, position: [x, 0] };
}

require('./seed-first.cjs')(Number(process.env.N8N_PORT), async (call) => {
  await call('/healthz/readiness');
  await call('/rest/owner/setup', {
    email: 'demo@example.com',
    firstName: 'Demo',
    lastName: 'User',
    password: 'Demo-password-1',
  });
  for (const [name, trigger, step] of WORKFLOWS) {
    const assignments = [{ id: randomUUID(), name: 'done', type: 'boolean', value: true }];
    await call('/rest/workflows', {
      name,
      nodes: [node('Start', trigger, 0), node(step, ['set', 3.4, { assignments: { assignments }, options: {} }], 240)],
      connections: { Start: { main: [[{ node: step, type: 'main', index: 0 }]] } },
      settings: { executionOrder: 'v1' },
    });
  }
  for (const name of ['finance', 'marketing']) await call('/rest/tags', { name });
  await call('/rest/credentials', {
    name: 'Shop login',
    type: 'httpBasicAuth',
    data: { user: 'shop', password: 'demo-password-1' },
  });
});
