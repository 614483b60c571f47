import { expect, test } from 'vitest';
import { differencesOf } from './differences.ts';

const click = (name, selector = name) => ({
  do: 'click',
  target: { description: name, locators: [{ by: 'css', selector }] },
});
const tool = {
  name: 'archive_note',
  description: 'Archive it.',
  risk: 'cautious',
  intent: { effect: 'act', entity: 'note' },
  parameters: { properties: {}, required: [] },
  view: { url: '/notes' },
  steps: [click('More'), click('Archive')],
  outcome: [],
};

test.each([
  [{}, []],
  [{ risk: 'dangerous' }, [{ part: 'Risk', removed: ['changes data'], added: ['dangerous'] }]],
  [{ steps: [...tool.steps, click('Archive')] }, [{ part: 'Steps', removed: [], added: ['Click Archive'] }]],
  [{ steps: tool.steps.toReversed() }, [expect.objectContaining({ part: 'Order of steps' })]],
  [
    { steps: [click('More', '#menu'), click('Archive')] },
    [{ part: 'Found in another way', removed: [], added: ['Click More'] }],
  ],
  [{ view: { url: '/notes', width: 900 } }, [{ part: 'Details', removed: [], added: ['In its view'] }]],
])('what differs after %j', (change, differences) => {
  expect(differencesOf(tool, { ...tool, ...change })).toEqual(differences);
});
