import { startRun } from '../engine/context.ts';
import { outcomeUnknown, Refusal } from '../engine/failures.ts';
import { holdsValues, isOfKind } from '../engine/request-match.ts';
import type { RecipeRun } from '../engine/run.ts';
import { accountIn } from '../engine/view.ts';
import type { Outgoing } from '../page/direct.inject.ts';
import type { Account } from '../protocol/account.ts';
import { originOf } from '../recipe/app.ts';
import type { DirectRoute } from '../recipe/direct-route.ts';
import { expandUrl } from '../recipe/url-template.ts';
import { messageOf, RoteError, type Success, type ToolResult, toFailure } from '../result/result.ts';
import type { Sent } from '../tab/traffic.ts';
import { abortable } from '../tab/waiting.ts';
import { Detour, Misfit } from './detour.ts';
import type { LightTab, Line } from './light-tab.ts';
import { pageAt } from './message.ts';
import { valueOfEntry } from './parts.ts';
import { type Passage, startPassage } from './passage.ts';
import { assertHolding, takeRead } from './reads.ts';
import { buildWrite } from './requests.ts';
import { readResult } from './result.ts';
import { offersToTurn } from './switch.ts';
import { sendWrite, Unread } from './write.ts';

export interface RouteRun extends RecipeRun {
  /** Hears of a write whose answer could not be read. */
  onUnread?: () => void;
  onSent?: (writes: Sent[]) => void;
}

/** Gives a `Detour` only while nothing can have been stored. Failures are results. */
export async function runRoute(light: LightTab, options: RouteRun, route: DirectRoute): Promise<ToolResult | Detour> {
  const { app, recipe, args, onCommit, checkAccount } = options;
  const view = expandUrl(originOf(app), recipe.view.url, args);
  let isSent = false;
  const perform = async (passage: Passage): Promise<Success> => {
    if (!route.write) {
      const output = await followReads(passage, route);
      return { success: true, ...output, url: route.mapping ? view : light.tab.url };
    }
    const { request, account } = await prepareWrite(passage, route);
    if (Object.keys(account).length > 0) checkAccount?.(account);
    await onCommit?.();
    passage.run.signal.throwIfAborted();
    isSent = true;
    options.onSent?.([request]);
    return { success: true, url: view, ...(await sendWrite(passage, route, request)) };
  };
  try {
    return await withPassage(light, options, perform);
  } catch (error) {
    if (options.signal.aborted) light.abandon();
    if (error instanceof Misfit) return error;
    if (error instanceof Unread) options.onUnread?.();
    if (isSent) return toFailure(error instanceof Refusal ? error : outcomeUnknown(messageOf(error)));
    const isFinal = error instanceof RoteError && /^(account_changed|rate_limited)$/.test(String(error.details.reason));
    return isFinal ? toFailure(error) : new Detour(messageOf(error));
  }
}

export async function withPassage<Result>(
  light: LightTab,
  options: RecipeRun,
  work: (passage: Passage) => Promise<Result>,
  line?: Line,
): Promise<Result> {
  const { recipe } = options;
  const ended = new AbortController();
  const signal = AbortSignal.any([options.signal, ended.signal]);
  const run = startRun(light.tab, { ...options, signal }, recipe.risk !== 'safe');
  run.purpose = recipe.name;
  run.runner.load = (url) => light.read(pageAt(url), true);
  return abortable(work(startPassage(run, recipe, light, line)), signal).finally(() => ended.abort());
}

export async function followReads(passage: Passage, route: DirectRoute): Promise<Record<string, unknown>> {
  for (const read of route.reads.slice(0, -1)) await takeRead(passage, read);
  await assertHolding(passage, route);
  return readResult(passage, route);
}

/** Makes the route's reads, and builds its write. It sends nothing that changes data. */
export async function prepareWrite(
  passage: Passage,
  route: DirectRoute,
): Promise<{ request: Outgoing; account: Account }> {
  const { run, recipe } = passage;
  const account: Account = {};
  for (const read of route.reads) {
    await takeRead(passage, read);
    if (read.isPage) Object.assign(account, { ...(await accountIn(run.tab)), ...account });
  }
  for (const [place, parts] of Object.entries(route.account ?? {}))
    account[place] = String(await valueOfEntry({ parts }, passage));
  await assertHolding(passage, route);
  if (!route.write) throw new Misfit('The route has no write.');
  if (recipe.intent.effect === 'toggle' && !(await offersToTurn(run, recipe)))
    throw new Detour('The page’s markup does not offer to turn the switch this way.');
  const request = await buildWrite(passage, route.write);
  const sent = { ...request, navigation: route.write.navigates };
  const isChecked = recipe.outcome.some(
    (check) => check.check === 'request' && isOfKind(run, check, sent, []) && holdsValues(run, check, sent),
  );
  if (!isChecked) throw new Misfit('The request is not the one that the tool checks for.');
  return { request, account };
}
