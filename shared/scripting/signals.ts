import { z } from 'zod';
import { RoteError } from '../result/result.ts';
import { clickAt, moveMouse, pressKey } from '../tab/input.ts';
import type { Tab } from '../tab/tab.ts';
import { settle } from '../tab/waiting.ts';

const pointSchema = z.object({ x: z.number(), y: z.number() });
const signalSchema = z.object({
  __navigate: z.string().optional(),
  __hoverCoords: pointSchema.optional(),
  __clickCoords: pointSchema.optional(),
  __keyPress: z.union([z.string(), z.array(z.string())]).optional(),
  __followUp: z.string().optional(),
});
export type Signal = z.infer<typeof signalSchema>;

/** The signal that a script's value is, if it is one. */
export function signalOf(value: unknown): Signal | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  if (!Object.keys(signalSchema.shape).some((key) => key in value)) return undefined;
  const parsed = signalSchema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw new RoteError(
    'invalid_input',
    `The script returned a malformed ${parsed.error.issues[0]?.path.join('.')} signal.`,
    'Coordinates are {x, y}; keys, URLs and __followUp are strings.',
  );
}

export async function carryOut(
  tab: Tab,
  signal: Signal,
  open: (url: string) => Promise<void>,
  stepMs: number,
): Promise<void> {
  if (signal.__navigate !== undefined) await open(signal.__navigate);
  if (signal.__hoverCoords) await moveMouse(tab, signal.__hoverCoords);
  if (signal.__clickCoords) await clickAt(tab, signal.__clickCoords);
  for (const key of [signal.__keyPress ?? []].flat()) await pressKey(tab, key);
  await settle(tab, stepMs);
}
