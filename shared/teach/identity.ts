import { unusedName } from '../language/words.ts';
import type { StoredApp } from '../protocol/library.ts';

/** An id for a new draft. A tool keeps its id when it is renamed, and a draft with that id would replace it. */
export function freeId(wanted: string, stored: Pick<StoredApp, 'tools' | 'drafts'> | undefined): string {
  const taken = [...(stored?.tools ?? []), ...(stored?.drafts ?? [])].map(({ recipe }) => recipe.id);
  return unusedName(wanted.slice(0, 60), (id) => taken.includes(id));
}
