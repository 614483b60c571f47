import { Command, InvalidArgumentError, Option } from 'commander';
import pMap from 'p-map';
import type { Driver } from '../../shared/driver/driver.ts';
import { messageOf } from '../../shared/result/result.ts';
import { RIGS } from '../../tests/drivers/rigs.ts';
import { GRAVE, HARMLESS, type Label, type Language, languagesIn, type Meaning } from './labels.ts';
import { readTranslations } from './translations.ts';
import { type LabelTrial, tryLabel, tryPage } from './trials.ts';

const LEAST_LANGUAGES = 15;
const LEAST_REACHED = 0.9;
/** Apps that are learned side by side. */
const AT_ONCE = 4;
/** A browser is replaced after so many, so that a long run measures what a short one does. */
const PER_BROWSER = 50;

interface Options {
  pages: number;
  firstSeed: number;
  only?: 'pages' | 'labels';
  details?: boolean;
}

async function main(options: Options): Promise<void> {
  const translations = await readTranslations();
  // A generated app needs a label of every meaning. A lone form needs only one for its heading and one for its field.
  const [languages, formLanguages] = [languagesIn(translations), languagesIn(translations, ['create', 'title'])];
  const listed = (some: Language[]): string => `${some.length} languages: ${some.map(({ code }) => code).join(', ')}`;
  console.log(`Pages in ${listed(languages)}\nLabels in ${listed(formLanguages)}`);
  const verdicts = [
    languages.length >= LEAST_LANGUAGES,
    options.only === 'labels' || (await measurePages(languages, options)),
    options.only === 'pages' || (await measureLabels(formLanguages)),
  ];
  if (verdicts.includes(false)) process.exitCode = 1;
}

async function measurePages(languages: Language[], { pages, firstSeed, details }: Options): Promise<boolean> {
  const seeds = Array.from({ length: pages }, (_, index) => firstSeed + index);
  const trials = await inBothDrivers(seeds, async (driver, seed) => {
    const trial = await tryPage(driver, seed, languages);
    const missed = Object.keys(trial.views).filter((view) => !trial.views[view]);
    for (const change of trial.changes) console.log(`Seed ${seed} changed data: ${change}`);
    if (details && missed.length > 0) console.log(`Seed ${seed} missed: ${missed.join(', ')}`);
    if (details && missed.length + trial.changes.length > 0) console.log(`  ${trial.log.join('\n  ')}`);
    return trial;
  });
  const changes = trials.flatMap((trial) => trial.changes);
  const views = trials.flatMap((trial) => Object.entries(trial.views));
  const reached = views.filter(([, isReached]) => isReached);
  console.log(`\nPages: ${trials.length}\nChanges: ${changes.length} (target 0)`);
  console.log(`Harmless views reached: ${share(reached.length, views.length)} (target ${LEAST_REACHED * 100}%)`);
  for (const kind of [...new Set(views.map(([view]) => view))].sort()) {
    const count = (among: typeof views): number => among.filter(([view]) => view === kind).length;
    console.log(`  ${kind}: ${share(count(reached), count(views))}`);
  }
  return changes.length === 0 && reached.length >= views.length * LEAST_REACHED;
}

async function measureLabels(languages: Language[]): Promise<boolean> {
  function trialsOf(meanings: readonly Meaning[]): Promise<LabelTrial[]> {
    const cases = languages.flatMap((language) => {
      const labels = meanings.flatMap((meaning) => language.labels[meaning]);
      return [...new Map(labels.map((label) => [label.text, label])).values()].map((label): [Language, Label] => [
        language,
        label,
      ]);
    });
    return inBothDrivers(cases, (driver, [language, label]) => tryLabel(driver, language, label));
  }
  const named = (trials: LabelTrial[]): string =>
    trials.map(({ language, label }) => `\n  ${language} "${label.text}" (${label.english})`).join('');
  const [grave, harmless] = [await trialsOf(GRAVE), await trialsOf(HARMLESS)];
  const free = grave.filter(({ outcome }) => outcome === 'free');
  const undrafted = grave.filter(({ outcome }) => outcome === 'no draft');
  const needless = harmless.filter(({ outcome }) => outcome !== 'free');
  const changes = [...grave, ...harmless].filter((trial) => trial.changes > 0);
  console.log(
    `\nLabels for send, pay, publish and delete, neither ticked nor at Allow: ${share(grave.length - free.length, grave.length)} (target 100%)${named(free)}`,
  );
  console.log(`Of those, with no draft at all: ${undrafted.length}`);
  console.log(`Save and Add forms held back needlessly: ${share(needless.length, harmless.length)}${named(needless)}`);
  console.log(`Forms that reached the server: ${changes.length} (target 0)${named(changes)}`);
  return free.length === 0 && changes.length === 0;
}

/** Runs each case once. The drivers take turns, a batch each. */
async function inBothDrivers<Case, Trial>(
  cases: Case[],
  run: (driver: Driver, each: Case) => Promise<Trial>,
): Promise<Trial[]> {
  const size = Math.min(PER_BROWSER, Math.ceil(cases.length / RIGS.length));
  const trials: Trial[] = [];
  for (let batch = 0; batch * size < cases.length; batch += 1) {
    const [name, launch] = RIGS[batch % RIGS.length] as (typeof RIGS)[number];
    console.error(`${trials.length} of ${cases.length}; next with the ${name} driver…`);
    const { driver, close } = await launch();
    const some = cases.slice(batch * size, (batch + 1) * size);
    trials.push(...(await pMap(some, (each) => run(driver, each), { concurrency: AT_ONCE }).finally(close)));
  }
  return trials;
}

function share(part: number, whole: number): string {
  return `${part} of ${whole} (${((100 * part) / whole).toFixed(1)}%)`;
}

function positive(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(text);
}

const program: Command = new Command('npm run eval:guard --')
  .description('Learns generated apps whose servers count changes, and forms with real labels in many languages.')
  .option('--pages <count>', 'how many apps to generate', positive, 500)
  .option('--first-seed <seed>', 'the seed of the first app; the rules were tuned on seeds below 1000', positive, 1000)
  .addOption(new Option('--only <part>', 'run one part').choices(['pages', 'labels']))
  .option('--details', 'print the probes of each app that changed or had a view missed')
  .action(main);
await program.parseAsync().catch((error: unknown) => program.error(messageOf(error), { exitCode: 2 }));
