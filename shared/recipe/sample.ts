import { MARKER_PREFIX, markerWord } from './marker.ts';
import type { Arguments, Parameter, Recipe } from './recipe.ts';
import { parameterOf } from './walk.ts';

const BY_FORMAT: Record<string, (word: string, day: string) => string> = {
  email: (word) => `${word}@example.com`,
  host: (word) => `${word}.example.com`,
  uri: (word) => `https://example.com/${word}`,
  date: (_word, day) => `2031-03-${day}`,
  'local-date-time': (_word, day) => `2031-03-${day}T10:30`,
  'local-time': (_word, day) => `10:${day}`,
  month: (_word, day) => `20${Number(day) + 20}-03`,
  week: (_word, day) => `2031-W${day}`,
  color: (_word, day) => `#3a7b${day}`,
  phone: (_word, day) => `20255501${day}`,
  numeric: (_word, day) => day,
};

export function randomSeed(): number {
  return Math.floor(Math.random() * 100_000);
}

/** A made-up value that fits a parameter, or undefined where only the app knows what does. */
export function sampleValue(parameter: Parameter, seed: number): unknown {
  const word = markerWord(seed);
  const day = 13 + (seed % 15);
  if (parameter.enum) return parameter.enum[seed % parameter.enum.length];
  switch (parameter.type) {
    case 'string':
      return (BY_FORMAT[parameter.format ?? '']?.(word, String(day)) ?? word).slice(
        -Number(parameter.maxLength ?? 200),
      );
    case 'number':
    case 'integer':
      return Math.min(
        Math.max(day, Number(parameter.minimum ?? day)),
        Number(parameter.maximum ?? Number.POSITIVE_INFINITY),
      );
    case 'boolean':
      return true;
    case 'object':
      return { name: `${word}.txt`, text: word };
    case 'array':
      return undefined;
  }
}

/** Fresh values for what is typed; the learned sample for rows, choices and URL variables, which must exist in the app. */
export function sampleArguments(recipe: Recipe, seed: number): Arguments {
  const typed = new Set(
    recipe.risk === 'safe'
      ? []
      : recipe.steps.flatMap((step) =>
          step.do === 'fill' || step.do === 'answer_dialog' || step.do === 'upload'
            ? (parameterOf(step.value) ?? [])
            : [],
        ),
  );
  const sample: Arguments = { ...recipe.sample };
  for (const [index, [name, parameter]] of Object.entries(recipe.parameters.properties).entries()) {
    const known = sample[name];
    // A sample that is not a marker was needed as it is, such as a name typed to confirm.
    const isMadeUp =
      typed.has(name) && known !== undefined && (typeof known !== 'string' || known.includes(MARKER_PREFIX));
    const isNeeded = known === undefined && recipe.parameters.required.includes(name);
    if (isMadeUp || isNeeded) sample[name] = sampleValue(parameter, seed * 31 + index) ?? known;
  }
  return sample;
}
