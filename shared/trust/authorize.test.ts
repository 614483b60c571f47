import { expect, onTestFinished, test, vi } from 'vitest';
import { addNote, agentCall, MemoryAuthority } from '../../tests/support/authority.ts';
import type { Policy } from '../protocol/authority.ts';
import { appSchema } from '../recipe/app.ts';
import { LIMITS } from '../result/limits.ts';
import { type Action, authorize } from './authorize.ts';

const url = 'https://notes.test';
const app = appSchema.parse({ name: 'notes', displayName: 'Notes', url, basePath: '/' });
const tool = { kind: 'tool', app, recipe: addNote(), args: { title: 'Tea' } } as const;
const answering = (answer: boolean) => agentCall({ ask: vi.fn(async () => answer) });
const refusal = (text: string) => ({ category: 'not_approved', message: expect.stringContaining(text) });

function trusting(policy: Policy = 'allow', origins = [url]) {
  const authority = new MemoryAuthority();
  authority.approve(app, tool.recipe, policy);
  authority.origins.push(...origins);
  return { authority, browser: 'personal' as const };
}

test('runs an approved tool with no question', async () => {
  expect(await authorize(trusting(), tool, answering(false))).toMatchObject({ policy: 'allow' });
});

test.each([
  ['has not been approved', 'allow', { recipe: { ...tool.recipe, name: 'other' } }],
  ['has changed', 'allow', { recipe: addNote('/elsewhere') }],
  ['was approved for', 'allow', { app: { ...app, url: 'https://other.test' } }],
  ['is turned off', 'off', {}],
] as const)('refuses a tool that %s, whatever the answer would be', async (text, policy, change) => {
  await expect(authorize(trusting(policy), { ...tool, ...change }, answering(true))).rejects.toMatchObject(
    refusal(text),
  );
});

test('asks in both places, takes the first answer and withdraws the other question', async () => {
  const askPerson = vi.fn(() => new Promise<boolean>(() => {}));
  const refused = authorize({ ...trusting('ask'), askPerson }, tool, answering(false));
  await expect(refused).rejects.toMatchObject(refusal('said no'));
  expect(askPerson.mock.calls).toMatchObject([
    [{ text: `Run add_note on ${url}?`, detail: 'title: "Tea"' }, { aborted: true }],
  ]);
  await authorize({ ...trusting('ask'), askPerson: async () => true }, tool, agentCall());
  await expect(authorize(trusting('ask'), tool, agentCall())).rejects.toMatchObject(refusal('no other way to ask'));
});

test('shows each argument whole, with nothing that could reorder it', async () => {
  const call = answering(true);
  const title = `${'long '.repeat(2000)}end`;
  const args = { title, to: 'a\u202eb\n', file: { name: 'a.png', base64: 'AAAA' } };
  await authorize(trusting('ask'), { ...tool, args }, call);
  expect(call.ask.mock.calls[0][0].detail.split('\n')).toEqual([
    `title: "${title}"`,
    'to: "a\\u202eb\\n"',
    'file: {"name":"a.png","base64":"(4 characters)"}',
  ]);
});

test('a yes does not count once the tool is off or its site revoked', async () => {
  const changes = {
    'turned off': ({ authority }) => authority.approve(app, tool.recipe, 'off'),
    revoked: ({ authority }) => authority.origins.pop(),
  };
  for (const [text, change] of Object.entries(changes)) {
    const trust = trusting('ask');
    const call = agentCall({
      ask: async () => {
        change(trust);
        return true;
      },
    });
    await expect(authorize(trust, tool, call)).rejects.toMatchObject(refusal(text));
  }
});

test('takes silence for a no', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const asked = authorize(trusting('ask'), tool, agentCall({ ask: () => new Promise(() => {}) }));
  const refused = expect(asked).rejects.toMatchObject(refusal('within 55 s'));
  await vi.advanceTimersByTimeAsync(LIMITS.questionMs);
  await refused;
});

test.each<Action>([
  tool,
  { kind: 'learn', url },
  { kind: 'teach', url },
  { kind: 'webmcp', url, tool: 'ask' },
  { kind: 'script', url, enabled: true },
])("needs an allowed origin for $kind in the person's browser only, and remembers a yes", async (action) => {
  const trust = trusting('allow', [`${url}:8443`]);
  await expect(authorize(trust, action, answering(false))).rejects.toMatchObject(refusal('Let agents use'));
  await authorize({ ...trust, browser: 'sandbox' }, action, agentCall());
  expect(trust.authority.origins).not.toContain(url);
  await authorize(trust, action, answering(true));
  expect(trust.authority.origins).toContain(url);
});

test('allows an origin that the person learns', async () => {
  const trust = trusting('allow', []);
  await authorize(trust, { kind: 'learn', url: `${url}/app` }, agentCall({ by: 'person' }));
  expect(trust.authority.origins).toEqual([url]);
});

test('asks before a dangerous control even in a sandbox, with its label kept in quotes', async () => {
  const control = { kind: 'control', url, label: 'Pay"\n\u202Enow' } as const;
  const refused = authorize({ ...trusting(), browser: 'sandbox' }, control, answering(false));
  await expect(refused).rejects.toMatchObject(refusal('activate "Pay\\" now" on'));
});

test('refuses a script unless scripts are on, even for the person', async () => {
  const refused = authorize(trusting(), { kind: 'script', url, enabled: false }, agentCall({ by: 'person' }));
  await expect(refused).rejects.toMatchObject(refusal('turned off'));
});
