import type { Activity } from '../../shared/protocol/activity.ts';
import { activityOf, type EndedCall } from '../../shared/protocol/activity-entry.ts';
import type { ToolDefinition } from './definition.ts';

export type Served = Pick<EndedCall, 'tool' | 'args' | 'result' | 'call' | 'startedAt'> & {
  /** Absent where no tool has that name, or it may not be called. */
  definition?: Pick<ToolDefinition, 'logAs' | 'isLoggedByBrowser'>;
  /** The tool gave a result, and did not throw. */
  hasReturned: boolean;
};

/** Logs one client's calls. Those of a learned tool that reach the browser are logged there, with what they wrote. */
export function activityLogger(keep: (entry: Activity) => Promise<void>): (served: Served) => void {
  let lastPage: string | undefined;
  return ({ definition, hasReturned, ...served }): void => {
    if (definition?.isLoggedByBrowser && hasReturned) return;
    const facts =
      definition?.logAs?.(served.args, served.result) ?? (definition ? undefined : learnedByName(served.tool));
    const { app } = served.args;
    const entry = activityOf({ kind: 'rote', ...(typeof app === 'string' && { app }), ...served, ...facts });
    // An act that was refused names no page.
    if (entry.kind === 'teaching') lastPage = entry.url ??= lastPage;
    // A log that cannot be written is no reason to fail a call.
    keep(entry).catch(() => undefined);
  };
}

export function learnedByName(name: string): Pick<EndedCall, 'app' | 'tool' | 'kind'> {
  const [, app, tool = name] = /^([a-z0-9-]+)__(.+)$/.exec(name) ?? [];
  return { app, tool, kind: app ? undefined : 'rote' };
}
