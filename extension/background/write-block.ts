import { READ_PASS } from '../../shared/guard/protocol.ts';

/** Rule ids of a tab follow from its id, which may already be close to the largest allowed number. */
function ruleIds(tabId: number): [number, number] {
  const first = (tabId % 1_000_000_000) * 2 + 1;
  return [first, first + 1];
}

/** Has the browser itself refuse the tab's writes. The rules hold with no worker running and no debugger attached. */
export async function blockWrites(tabId: number): Promise<void> {
  const [block, pass] = ruleIds(tabId);
  // Left unsaid, the resource types would be all but the main frame.
  const inTab = { tabIds: [tabId], resourceTypes: Object.values(chrome.declarativeNetRequest.ResourceType) };
  await chrome.declarativeNetRequest.updateSessionRules({
    removeRuleIds: [block, pass],
    addRules: [
      {
        id: block,
        priority: 1,
        action: { type: 'block' },
        condition: { ...inTab, requestMethods: ['post', 'put', 'patch', 'delete'] },
      },
      { id: pass, priority: 2, action: { type: 'allow' }, condition: { ...inTab, urlFilter: `${READ_PASS}|` } },
    ],
  });
}

/** Only for a tab that is gone. */
export async function dropWriteBlock(tabId: number): Promise<void> {
  await chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds: ruleIds(tabId) });
}
