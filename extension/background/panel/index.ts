import browser from 'webextension-polyfill';
import { callMethod } from '../../../shared/bridge/peer.ts';
import type { AskPerson } from '../../../shared/protocol/authority.ts';
import { toFailure } from '../../../shared/result/result.ts';
import type { Background } from '../background.ts';
import type { PanelReply, PanelRequest } from './api.ts';
import { Jobs } from './jobs.ts';
import { createCommands, createQueries } from './methods.ts';
import { announceChange, publish } from './publish.ts';
import { Questions } from './questions.ts';

/** Serves the popup and the side panel. */
export function startPanel(background: Background): AskPerson {
  const questions = new Questions();
  const methods = { ...createQueries(background), ...createCommands(background, new Jobs(), questions) };

  async function reply({ method, args }: PanelRequest): Promise<PanelReply> {
    try {
      return { value: await callMethod(methods, method, args) };
    } catch (error) {
      return { failure: toFailure(error) };
    }
  }

  browser.runtime.onMessage.addListener((message: unknown, sender: browser.Runtime.MessageSender) => {
    const request = message as PanelRequest | undefined;
    const isOwnPage = sender.url?.startsWith(browser.runtime.getURL(''));
    // These methods approve tools and answer questions. A content script has its page's URL, and gets no reply.
    return request?.to === 'panel' && isOwnPage ? reply(request) : undefined;
  });
  // The tasks of an earlier worker ended with it.
  void publish({ tasks: [] });
  background.host.onStateChanged(announceChange);
  background.host.onLibraryChanged(announceChange);
  return (question, signal): Promise<boolean> => questions.ask(question, signal);
}
