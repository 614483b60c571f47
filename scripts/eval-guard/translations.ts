import { readdir, readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { mo } from 'gettext-parser';
import { install } from '../eval/apps/launch.ts';

/** By language, then by the English text. */
export type Translations = Map<string, Map<string, string>>;

type Catalogue = [locale: string, pairs: [english: string, translated: string][]];

/** Reads the translation files of the apps, which are installed first if need be. */
export async function readTranslations(): Promise<Translations> {
  const translations: Translations = new Map();
  const catalogues = [...(await wordpress()), ...(await roundcube()), ...(await vendure())];
  for (const [locale, pairs] of catalogues) {
    const language = languageOf(locale);
    const texts = translations.get(language) ?? new Map<string, string>();
    for (const [english, translated] of pairs) if (translated && !texts.has(english)) texts.set(english, translated);
    translations.set(language, texts);
  }
  const known = [...translations.values()].flatMap((texts) => [...texts.keys()]);
  return translations.set('en', new Map(known.map((english) => [english, english])));
}

function languageOf(locale: string): string {
  const { language, script } = new Intl.Locale(locale.split('_').slice(0, 2).join('-')).maximize();
  return script === 'Hant' ? `${language}-${script}` : language;
}

async function wordpress(): Promise<Catalogue[]> {
  const folder = join(await install('wordpress'), 'languages');
  const catalogues: Catalogue[] = [];
  for (const file of await readdir(folder)) {
    const [, locale] = /^(?:admin-)?([a-z]{2,3}(?:_[A-Z]{2})?)\.mo$/.exec(file) ?? [];
    if (!locale) continue;
    const { translations } = mo.parse(await readFile(join(folder, file)));
    // Where a word is both, the context tells the verb from the noun.
    const messages = [translations.verb, translations[''], translations.post].flatMap((each) =>
      Object.values(each ?? {}),
    );
    catalogues.push([locale, messages.map(({ msgid, msgstr }) => [msgid, msgstr[0] ?? ''])]);
  }
  return catalogues;
}

async function roundcube(): Promise<Catalogue[]> {
  const folder = join(await install('roundcube'), 'root/usr/share/roundcube/program/localization');
  const files = (await readdir(folder, { recursive: true })).filter((file) => file.endsWith('/labels.inc'));
  return joinedByKey('en_US', files, async (file) => {
    const labels = (await readFile(join(folder, file), 'utf8')).matchAll(/^\$labels\['(\w+)'\]\s*= '(.*)';$/gm);
    return [file.replace(/\/.*/, ''), [...labels].map(([, key = '', text = '']) => [key, text.replaceAll("\\'", "'")])];
  });
}

async function vendure(): Promise<Catalogue[]> {
  const folder = join(
    await install('vendure'),
    'node_modules/@vendure/admin-ui-plugin/lib/admin-ui/browser/i18n-messages',
  );
  return joinedByKey('en', await readdir(folder), async (file) => {
    const groups: Record<string, Record<string, string>> = JSON.parse(await readFile(join(folder, file), 'utf8'));
    const pairs = Object.entries(groups).flatMap(([group, texts]) =>
      Object.entries(texts).map(([key, text]): [string, string] => [`${group}.${key}`, text]),
    );
    return [basename(file, '.json'), pairs];
  });
}

/** For apps whose files go by key: the English file says what each key stands for. */
async function joinedByKey(
  english: string,
  files: string[],
  read: (file: string) => Promise<Catalogue>,
): Promise<Catalogue[]> {
  const keyed = await Promise.all(files.map(read));
  const source = new Map(keyed.find(([locale]) => locale === english)?.[1]);
  return keyed.map(([locale, pairs]) => [locale, pairs.map(([key, text]) => [source.get(key) ?? key, text])]);
}
