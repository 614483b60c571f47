import { parse } from 'tldts';
import { wordsOf } from '../language/words.ts';
import type { PageMap } from '../page/scan/page-map.ts';
import type { App } from '../recipe/app.ts';
import { clip } from '../result/limits.ts';
import { isIdentifier } from './routes.ts';

/** Host labels that say nothing of the app. */
const PLAIN_LABELS = new Set(['www', 'app', 'web', 'my', 'm']);
const NAME = {
  /** An app's name starts every tool's, so it is short. */
  words: 4,
  characters: 40,
  /** A longer part of a title is a tag line. */
  titleWords: 3,
  displayCharacters: 120,
};
/** What makes a path the app's base. */
const BASE = {
  /** With fewer links than this, the page's scripts decide the base path. */
  leastLinks: 3,
  /**
   * The share of links, or of scripts, that must lie under the base. For scripts it is lower, since some come from a
   * shared folder.
   */
  linkShare: 0.85,
  scriptShare: 0.5,
};

type Page = Pick<PageMap, 'url' | 'title' | 'siteName' | 'scripts'> & { links: string[] };

function slug(text: string): string {
  return wordsOf(text.toLowerCase())
    .filter((word) => /^[a-z\d]+$/.test(word))
    .slice(0, NAME.words)
    .join('-')
    .slice(0, NAME.characters)
    .replace(/-$/, '');
}

/** The app's name in a page's title. That is the title's last part, unless that part is a tag line. */
function ownName({ title, siteName }: Page): string {
  const parts = title
    .replace(/\[(.+)\]$/, '| $1')
    .split(/\s+[-–—|·•:»]\s+/)
    .map((part) => part.replace(/^\(\d+\)\s*/, '').trim());
  const names = parts.filter(
    (part) => /\p{L}/u.test(part) && wordsOf(part).length <= NAME.titleWords && part !== 'localhost',
  );
  return siteName || (names.at(-1) ?? parts[0] ?? '');
}

/** Names an app and finds its base path, from the page where learning starts. */
export function identifyApp(page: Page, chosenName?: string): App {
  const url = new URL(page.url);
  const { domainWithoutSuffix, subdomain, isIcann, isPrivate } = parse(url.hostname, { allowPrivateDomains: true });
  const labels = (subdomain ?? '')
    .split('.')
    .filter((label) => label && !PLAIN_LABELS.has(label))
    .reverse();
  const fromHost = isIcann || isPrivate ? slug([domainWithoutSuffix, ...labels].join(' ')) : '';
  const displayName = clip(ownName(page) || url.host, NAME.displayCharacters);
  const name = slug(chosenName ?? '') || fromHost || slug(displayName) || slug(url.host) || 'app';
  return { name, displayName, url: page.url, basePath: basePathOf(page), frameOrigins: [] };
}

function basePathOf({ url, links, scripts }: Page): string {
  const { origin, pathname } = new URL(url);
  const pathsOf = (addresses: string[]): string[] => [
    ...new Set(
      addresses
        .map((each) => new URL(each))
        .filter((each) => each.origin === origin)
        .map((each) => `${each.pathname}/`),
    ),
  ];
  const elsewhere = pathsOf(links).filter((path) => path !== `${pathname}/`);
  const own = pathsOf(scripts);
  const folder = pathname.replace(/[^/]*$/, '');
  const isSelfContained =
    folder !== '/' && own.filter((path) => path.startsWith(folder)).length > own.length * BASE.scriptShare;
  // Where a page has few links, or keeps its scripts in its own folder, the scripts' paths show the app's base.
  const evidence = elsewhere.length >= BASE.leastLinks && !isSelfContained ? elsewhere : own;
  const share = evidence === elsewhere ? BASE.linkShare : BASE.scriptShare;
  let base = '/';
  for (const segment of pathname.split('/').slice(1, -1)) {
    const deeper = `${base}${segment}/`;
    const isSingleFolder =
      evidence.length === 0 && !isIdentifier(segment) && elsewhere.length === 0 && /\/(index\.\w+)?$/.test(pathname);
    const holdsMost = evidence.filter((path) => path.startsWith(deeper)).length >= Math.max(1, evidence.length * share);
    // Links can show only the first level of the base. A deeper folder that they share is a section of the app.
    if (isIdentifier(segment) || !(holdsMost || isSingleFolder) || (base !== '/' && evidence === elsewhere)) break;
    base = deeper;
  }
  return base;
}
