import type { StoredApp, ValidationReport } from '../protocol/library.ts';

/** The tools to try, by name. The others keep what an earlier report found. */
export interface Scope {
  only: string[];
  earlier?: ValidationReport;
}

/** The tools that an approval has made of drafts. */
export function scopeOfApproval(before: StoredApp, after: StoredApp): Scope {
  const hasDraft = ({ drafts }: StoredApp, id: string): boolean => drafts.some(({ recipe }) => recipe.id === id);
  const approved = after.tools.filter(({ recipe: { id } }) => hasDraft(before, id) && !hasDraft(after, id));
  return { only: approved.map(({ recipe }) => recipe.name), earlier: before.validation };
}
