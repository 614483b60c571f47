import { fold, tidy } from './words.ts';

export interface Labelled {
  text: string;
  /** The heading that it stands under. */
  group?: string;
  /** Other texts that belong to it alone, such as a row's further cells. */
  aliases?: string[];
}

function inFull({ text, group }: Labelled): string {
  return group ? `${group}: ${text}` : text;
}

/** What to call an option: its text, or what tells it from another that has the same text. */
export function optionName(option: Labelled, all: Labelled[]): string {
  const hasTwin = all.some((other) => other !== option && other.text === option.text);
  return hasTwin ? (option.aliases?.[0] ?? inFull(option)) : option.text;
}

/** The options that a value names, in any letter case if it names none exactly. */
export function optionsNamed<Option extends Labelled>(options: Option[], value: string): Option[] {
  const ways = [tidy, fold].flatMap((plain) => [
    (option: Option): boolean => plain(option.text) === plain(value),
    (option: Option): boolean => plain(inFull(option)) === plain(value),
    ({ aliases = [] }: Option): boolean => aliases.some((alias) => plain(alias) === plain(value)),
  ]);
  return ways.map((isNamed) => options.filter(isNamed)).find(({ length }) => length > 0) ?? [];
}
