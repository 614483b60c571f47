import { messageOf, RoteError } from '../../shared/result/result.ts';

const ENDED =
  "the browser ended debugging, as it does when its bar is cancelled or another extension's frame appears in the tab";

/** Chrome's refusals by their text, which is all it gives. The first match counts. With no `cause`, that text is it. */
const REFUSALS: { text: RegExp; cause?: string; hint: string }[] = [
  {
    text: /different extension/i,
    cause: 'another extension, such as a password manager, has put a frame into the page',
    hint: "Close that extension's menu or turn it off for this site, then call again.",
  },
  {
    text: /policy|restricted|not allowed/i,
    hint: 'Run `rote doctor` to see which policy; chrome://policy lists them all.',
  },
  {
    text: /Cannot access|cannot be scripted/i,
    cause: 'the browser keeps extensions out of this page',
    hint: 'Open the web app itself, on an http or https address.',
  },
  // A command can be turned down before the event that says why has arrived.
  {
    text: /not attached|detached/i,
    cause: ENDED,
    hint: 'Call again. If it stays, turn other extensions off for this site.',
  },
  { text: /No (tab|target) with/i, cause: 'it was closed', hint: 'Call again; Rote opens a new tab.' },
  {
    text: /Cannot attach/i,
    cause: 'the page is a browser warning, or a policy turns developer tools off',
    hint: 'Open the page yourself to see any warning, or run `rote doctor`.',
  },
];

export function explainRefusal(error: unknown): RoteError {
  const message = messageOf(error);
  const { cause = message, hint = 'Call again.' } = REFUSALS.find(({ text }) => text.test(message)) ?? {};
  return new RoteError('browser_unavailable', `Could not attach to the tab: ${cause.replace(/\.$/, '')}.`, hint);
}

export function explainDetach(reason: string, tabIsOpen: boolean): string {
  if (reason === 'canceled_by_user') return "the browser's debugging bar was cancelled";
  return tabIsOpen ? ENDED : 'it was closed';
}
