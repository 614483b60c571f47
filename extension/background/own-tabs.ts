const GROUP = { title: 'Rote', color: 'purple' } as const;
const PREFIX = 'own-tab:';

export interface OwnTab {
  id: number;
  key?: string;
  guarded?: boolean;
  groupId: number;
}

/** The tabs that Rote opened. They are kept in session storage, which outlives the worker as they do. */
export class OwnTabs {
  private readonly tabs = new Map<number, OwnTab>();
  private opening: Promise<unknown> = Promise.resolve();

  async load(): Promise<OwnTab[]> {
    for (const [name, tab] of Object.entries(await chrome.storage.session.get<Record<string, OwnTab>>())) {
      if (name.startsWith(PREFIX)) this.tabs.set(tab.id, tab);
    }
    return [...this.tabs.values()];
  }

  /** A tab that the person has dragged out of the group is theirs. */
  find({ id = -1, groupId }: chrome.tabs.Tab): OwnTab | undefined {
    const tab = this.tabs.get(id);
    return tab?.guarded || tab?.groupId === groupId ? tab : undefined;
  }

  has(id: number): boolean {
    return this.tabs.has(id);
  }

  isGuarded(id: number | undefined): boolean {
    return this.tabs.get(id ?? -1)?.guarded === true;
  }

  /** One at a time, or tabs opened together would each start a group. */
  open(purpose: Pick<OwnTab, 'key' | 'guarded'>): Promise<number> {
    const opened = this.opening.then(async () => {
      const tab = { ...purpose, ...(await createInGroup()) };
      this.tabs.set(tab.id, tab);
      await chrome.storage.session.set({ [PREFIX + tab.id]: tab });
      return tab.id;
    });
    this.opening = opened.catch(() => undefined);
    return opened;
  }

  async forget(id: number): Promise<void> {
    if (this.tabs.delete(id)) await chrome.storage.session.remove(PREFIX + id);
  }
}

async function createInGroup(): Promise<{ id: number; groupId: number }> {
  const [group] = await chrome.tabGroups.query({ title: GROUP.title });
  const windowId = group?.windowId ?? (await findWindow());
  const id = (await chrome.tabs.create({ url: 'about:blank', active: false, windowId })).id as number;
  await chrome.tabs.update(id, { autoDiscardable: false });
  try {
    const place = group ? { groupId: group.id } : { createProperties: { windowId } };
    const groupId = await chrome.tabs.group({ tabIds: id, ...place });
    if (!group) await chrome.tabGroups.update(groupId, GROUP);
    return { id, groupId };
  } catch {
    // Chrome refuses while the person drags a tab, or if the group has just closed. The tab works without one.
    return { id, groupId: (await chrome.tabs.get(id)).groupId };
  }
}

/** On macOS the browser runs on with no window. */
async function findWindow(): Promise<number | undefined> {
  const windows = (await chrome.windows.getAll({ windowTypes: ['normal'] })).filter(({ incognito }) => !incognito);
  const window = windows.find(({ focused }) => focused) ?? windows[0];
  return (window ?? (await chrome.windows.create({ state: 'minimized' })))?.id;
}
