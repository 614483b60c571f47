import type { Call } from '../../shared/protocol/call.ts';
import type { StoredApp, ValidationReport } from '../../shared/protocol/library.ts';
import { RoteError } from '../../shared/result/result.ts';
import { scopeOfApproval } from '../../shared/validate/scope.ts';
import type { RoteContext } from './context.ts';

/**
 * Tries every tool, stores the report and writes `test-task.md`. With `since`, an earlier state of the app, it tries
 * only the tools approved after that.
 */
export async function validateApp(
  { store, browsers }: RoteContext,
  name: string,
  { live, since }: { live?: boolean; since?: StoredApp },
  call: Call,
): Promise<StoredApp & { validation: ValidationReport }> {
  const stored = requireTools(await store.getApp(name));
  const { app, tools, unexplored } = stored;
  const { service } = await browsers.forApp(stored);
  const validation = await service.validateApp(
    { app, tools, unexplored, live, scope: since && scopeOfApproval(since, stored) },
    call,
  );
  return { ...(await store.saveValidation(name, validation)), validation };
}

export function requireTools(stored: StoredApp): StoredApp {
  if (stored.tools.length > 0) return stored;
  const { name } = stored.app;
  throw new RoteError(
    'not_approved',
    `${name} has no approved tools.`,
    `Approve its drafts with \`rote approve ${name}\`.`,
  );
}

export function requirePassing({ app, validation }: StoredApp): void {
  if (validation?.passing) return;
  throw new RoteError(
    'state_error',
    `${app.name} is failing validation, so it is not registered.`,
    `Mend it with \`rote learn ${app.url} --mode repair\`, or drop a tool with \`rote remove ${app.name} TOOL\`.`,
  );
}
