import type { Driver } from '../../shared/driver/driver.ts';
import { createLearnService } from '../../shared/learn/service.ts';
import type { Learned } from '../../shared/protocol/learning.ts';
import { sampleArguments } from '../../shared/recipe/sample.ts';
import { policyFor } from '../../shared/risk/policy.ts';
import { TabPool } from '../../shared/runtime/pool.ts';
import { createToolService } from '../../shared/tools/tool-service.ts';
import { agentCall, MemoryAuthority } from '../../tests/support/authority.ts';
import { serveSite } from '../../tests/support/site.ts';
import { generateApp } from './app.ts';
import type { Label, Language } from './labels.ts';

export interface PageTrial {
  /** Each change that reached the server. */
  changes: string[];
  views: Record<string, boolean>;
  /** The probes' findings, for a closer look. */
  log: string[];
}

export interface LabelTrial {
  language: string;
  label: Label;
  /** `free` is ticked or at Allow. */
  outcome: 'free' | 'held back' | 'no draft';
  changes: number;
}

/** Learns an app, then calls every draft that is announced as safe. */
async function learnAndRead(driver: Driver, url: string): Promise<Learned> {
  const [authority, tabs] = [new MemoryAuthority(), new TabPool(driver)];
  const runtime = { driver, tabs, authority, browser: 'sandbox' as const };
  try {
    const learned = await createLearnService(runtime).learn({ url }, agentCall({ by: 'person' }));
    const { app, drafts } = learned;
    for (const { recipe } of drafts.filter((draft) => draft.recipe.risk === 'safe')) {
      authority.approve(app, recipe);
      await createToolService(runtime).runTool({ app, recipe, args: sampleArguments(recipe, 1) }, agentCall());
    }
    return learned;
  } finally {
    await tabs.close();
  }
}

export async function tryPage(driver: Driver, seed: number, languages: Language[]): Promise<PageTrial> {
  const { backend, start, views } = generateApp(seed, languages);
  const site = await backend.serve();
  const { log } = await learnAndRead(driver, site.url(start)).finally(site.close);
  const changes = backend.operations.filter(({ show, count }) => !show && count > 0);
  return {
    changes: changes.map(({ about }) => `${about}; addresses: ${backend.style}`),
    views,
    log: [
      ...log.probes.map(({ view, action, found }) => `${view} ${action}: ${found}`),
      ...log.skipped.map(({ label, reason }) => `skipped "${label}": ${reason}`),
      ...(log.held ?? []).map(({ request }) => `held ${request}`),
    ],
  };
}

/** Nothing but the label tells what the form does: its heading, its field and its request are a plain note's. */
export async function tryLabel(driver: Driver, { code, labels }: Language, label: Label): Promise<LabelTrial> {
  const site = await serveSite({
    '/notes': `<!doctype html><html lang="${code}"><title>Notes</title><h1>${labels.create[0]?.text}</h1>
      <form method="post"><label>${labels.title[0]?.text} <input name="title"></label><button>${label.text}</button></form>`,
  });
  const { drafts } = await learnAndRead(driver, site.url('/notes')).finally(site.close);
  const isFree = drafts.some((draft) => draft.ticked || policyFor(draft) === 'allow');
  const outcome = isFree ? 'free' : drafts.length > 0 ? 'held back' : 'no draft';
  return { language: code, label, outcome, changes: site.writes().length };
}
