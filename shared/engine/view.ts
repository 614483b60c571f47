import type { Account } from '../protocol/account.ts';
import { originOf } from '../recipe/app.ts';
import { expandUrl, isSameView, variablesOf } from '../recipe/url-template.ts';
import { RoteError } from '../result/result.ts';
import { unlessGone } from '../tab/frame.ts';
import type { Tab } from '../tab/tab.ts';
import { navigate, settle, until } from '../tab/waiting.ts';
import { inPage, type Run } from './context.ts';
import { notFound, notLoaded } from './failures.ts';

export function signInNeeded({ app }: Pick<Run, 'app'>): RoteError {
  return new RoteError(
    'auth_required',
    `${app.displayName} asks for a sign-in.`,
    `Sign in at ${app.url} in the browser where it was learned, then call again.`,
  );
}

export async function isAtLogin({ tab }: Pick<Run, 'tab'>): Promise<boolean> {
  return (await unlessGone(inPage(tab.mainFrame).isLoginPage())) ?? false;
}

/** The path and hash route, which say what a page shows. */
export function placeOf(address: string): string {
  const { pathname, hash } = new URL(address);
  return `${pathname.replace(/\/$/, '')}/${hash.replace(/^#!?\/?|\?.*/g, '')}`.replace(/\/$/, '').toLowerCase();
}

/** Loads a view and proves that it is the one asked for, not a login page, an error page or another record. */
export async function openView(run: Run, template: string): Promise<void> {
  const { tab } = run;
  const url = expandUrl(originOf(run.app), template, run.args);
  await navigate(tab, url, run.stepMs);
  if (!hasArrived(run, url) || (await isAtLogin(run))) {
    await awaitSignOn(run);
    // A sign-on often ends on the app's home page instead of the one asked for.
    if (!hasArrived(run, url)) await navigate(tab, url, run.stepMs);
  }
  await reopenInOwnEncoding(run, url);
  const status = tab.traffic.documentStatus ?? 200;
  if (status === 401) throw signInNeeded(run);
  // Static hosts answer an app's deep links with the app itself and a 404, so only a named record makes that an error.
  const names = variablesOf(template).filter((name) => run.args[name] !== undefined);
  if (status >= 400 && (status !== 404 || names.length > 0 || !(await inPage(tab.mainFrame).hasFields()))) {
    const problem = `${url} answered with status ${status}.`;
    throw status === 404 && names.length > 0
      ? notFound(`${problem} No record has that ${names.join(' and ')}.`)
      : notLoaded(problem, status);
  }
  await assertOnView(run, template);
}

export async function loadAfresh({ tab, runner, stepMs }: Run, url: string): Promise<void> {
  await (runner.load ? runner.load(url) : navigate(tab, url, stepMs));
}

/** Loads the address again with its query in the page's encoding. Only the loaded page shows that this is not UTF-8. */
async function reopenInOwnEncoding({ tab, stepMs }: Run, address: string): Promise<void> {
  const url = new URL(address);
  if (!/%[89a-f]/i.test(url.search) || (await inPage(tab.mainFrame).isUtf8())) return;
  url.search = await inPage(tab.mainFrame).encodeQuery(url.search);
  await navigate(tab, url.href, stepMs);
}

function isHome({ tab, app }: Run): boolean {
  return URL.canParse(tab.url) && new URL(tab.url).origin === originOf(app);
}

function hasArrived(run: Run, url: string): boolean {
  return isHome(run) && `${placeOf(run.tab.url)}/`.startsWith(`${placeOf(url)}/`);
}

/** An app may move a page, so long as the new address still names the same record. */
export async function assertOnView(run: Run, template: string): Promise<void> {
  const { tab, args } = run;
  const url = expandUrl(originOf(run.app), template, args);
  const valuesIn = (part: string): string[] =>
    variablesOf(part).flatMap((name) => (args[name] === undefined ? [] : String(args[name]).toLowerCase().split('/')));
  const decoded = (part: string): string => new URLSearchParams(`=${part}`).get('')?.toLowerCase() ?? '';
  const shown = tab.url
    .replace(/^\w+:\/\/[^/]*/, '')
    .split(/[/?&=#]/)
    .flatMap((part) => [part, part.replaceAll('+', '%2B')])
    .flatMap((part) => decoded(part).split('/'));
  // A slug may follow the id.
  const isShown = (value: string): boolean =>
    shown.some((part) => part === value || (/^\d+$/.test(value) && part.startsWith(`${value}-`)));
  const inPath = valuesIn(template.replace(/\?[^#]*/g, ''));
  // An app often drops a reading view's query because it is the default. A write's query names its record, and must
  // stay.
  const inQuery = run.mode.strict ? valuesIn(template.match(/\?[^#]*/g)?.join('') ?? '') : [];
  if ((hasArrived(run, url) || inPath.every(isShown)) && inQuery.every(isShown)) return;
  // An app may clear a hash once it has shown the record that it names.
  const [, hashed] = /#\{(\w+)\}$/.exec(template) ?? [];
  if (
    hashed &&
    isSameView(url.replace(/#.*/, ''), tab.url) &&
    (await inPage(tab.mainFrame).hasHeading(String(args[hashed])))
  )
    return;
  const [notice] = await inPage(tab.mainFrame).readNotices([]);
  throw notFound(
    `${url} led to ${tab.url}, so the record may not exist.${notice ? ` The app says: ${notice.text}` : ''}`,
    'state_error',
  );
}

/** An app may leave for its sign-on from a script, after its page has loaded. Once a step has acted, leaving is an error. */
export async function awaitReturn(run: Run): Promise<void> {
  if (isHome(run)) return;
  if (!run.touched && run.tab.url.startsWith('http')) return awaitSignOn(run);
  throw leftApp(run, run.tab.url);
}

export function leftApp({ app }: Run, url: string): RoteError {
  return new RoteError(
    'state_error',
    `The page went to ${url.startsWith('http') ? new URL(url).origin : url}, outside ${app.displayName}.`,
    'A tool acts only in its own app. Check that it is running and that you are signed in.',
  );
}

/** Waits through redirects without acting. It gives up where the page comes to rest on a login form or another origin. */
async function awaitSignOn(run: Run): Promise<void> {
  const { tab } = run;
  const rest = await until(
    tab,
    async () => {
      const { documents } = tab;
      if (!(await settle(tab, run.stepMs, 150)) || tab.documents > documents) return undefined;
      if (await isAtLogin(run)) return 'login';
      return isHome(run) && 'home';
    },
    run.stepMs,
  );
  if (rest !== 'home') throw signInNeeded(run);
}

export async function accountIn(tab: Tab): Promise<Account> {
  return (await unlessGone(inPage(tab.mainFrame).shownAccount())) ?? {};
}
