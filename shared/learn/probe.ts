import type { Handle } from '../engine/context.ts';
import { backgroundOf, changesIn, ownWrites } from '../model/changes.ts';
import { withRests } from '../model/padding.ts';
import { isBelowRecord, recordVariable, routeFor } from '../model/routes.ts';
import { hashData } from '../recipe/hash.ts';
import type { Target } from '../recipe/target.ts';
import type { Rehearser } from '../rehearse/rehearser.ts';
import { traceOf } from '../rehearse/tracing.ts';
import type { Exchange, Place } from '../trace/trace.ts';
import { type Exploration, type Flow, ROW } from './exploration.ts';

/** A skipped control's id is short enough to type at the terminal. */
const ID_CHARACTERS = 10;

/** What a job works with. */
export interface Probe {
  exploration: Exploration;
  rehearser: Rehearser;
  /** Ids of the skipped controls that the person has said yes to. */
  allowed: string[];
  /** The native dialogs since the job began. All were accepted, which is safe because whatever follows one is held. */
  dialogs: { type: string; message: string }[];
  /** Whether a form's optional widgets are `left` alone, or have been `tried` with no trace to show for it yet. */
  widgets?: 'left' | 'tried';
}

export function controlId(key: string): string {
  return hashData(key).slice(0, ID_CHARACTERS);
}

export function isOnRecord({ exploration }: Probe, place: Place, { row }: Pick<Flow, 'row'>): boolean {
  return row !== undefined || recordVariable(exploration.routes, place.url) !== undefined;
}

/** Whether a page's list is what it is for. On a record's own page a list is side matter; below it, it holds its children. */
export function isAboutRows({ exploration }: Probe, { record, url }: Place): boolean {
  return !record || isBelowRecord(routeFor(exploration.routes, url));
}

/** The target for a scanned element, scoped to the flow's row where it sits in it. */
export async function targetOf(
  { rehearser }: Probe,
  ref: number,
  place: Place,
  { row, frames = place.frames }: Pick<Flow, 'row' | 'frames'>,
): Promise<Target | undefined> {
  const described = await rehearser.page.describe(ref, row && { list: row.list, key: row.key });
  const scope = row && described?.inRow && { row: { list: row.list, key: { param: ROW } } };
  return described && { ...described.target, ...scope, ...(frames && { frames }) };
}

export function handleOf({ frame }: Rehearser, ref: number): Handle {
  return { frame, ref, through: [] };
}

/** Takes a flow's steps again, from its page as that opens. */
export function retrace({ rehearser }: Probe, flow: Flow): Promise<void> {
  return rehearser.perform(
    withRests(flow).steps.map(({ step }) => step),
    flow.values,
  );
}

export function keepTrace(probe: Probe, place: Place, flow: Flow): void {
  probe.widgets = undefined;
  probe.exploration.traces.push(traceOf(probe.rehearser, 'explored', place, flow));
}

function background({ exploration, rehearser }: Probe): string[] {
  return backgroundOf([...exploration.traces, traceOf(rehearser, 'explored', { url: '', weight: 0, via: '' })]);
}

export function unusualWrites(probe: Probe, exchanges: Exchange[]): Exchange[] {
  return exchanges.length > 0 ? ownWrites(exchanges, background(probe)) : [];
}

/** The write by which a flow changes a record, as the app model will judge it. */
export function changeBy(probe: Probe, place: Place, flow: Flow): Exchange | undefined {
  return changesIn({ source: 'explored', place, opened: [], ...flow }, background(probe)).at(-1)?.write;
}
