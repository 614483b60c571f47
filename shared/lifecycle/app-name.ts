import { appNameSchema } from '../recipe/app.ts';
import { clip } from '../result/limits.ts';
import { RoteError } from '../result/result.ts';

/** Reads an app's name as a person types it: `My Notes` is `my-notes`. */
export function parseAppName(typed: string): string {
  const name = typed
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, '-');
  if (appNameSchema.safeParse(name).success) return name;
  throw new RoteError(
    'invalid_input',
    `"${clip(typed, 80)}" cannot be an app's name.`,
    'Use letters, digits and hyphens, at most 48, as in my-notes.',
  );
}
