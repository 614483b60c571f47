import type { Approval, PendingDraft, StoredApp } from '../../shared/protocol/library.ts';
import { hashRecipe } from '../../shared/recipe/hash.ts';
import { clip } from '../../shared/result/limits.ts';
import { RoteError } from '../../shared/result/result.ts';

export function approvalOf({ recipe }: PendingDraft): Approval {
  return { id: recipe.id, hash: hashRecipe(recipe) };
}

/** Whoever names a draft, or `all`, makes it free to call unless it is dangerous. An approved tool keeps its policy. */
export function namedApprovals({ tools }: Pick<StoredApp, 'tools'>, drafts: PendingDraft[]): Approval[] {
  return drafts.map((draft) => {
    const { id, risk } = draft.recipe;
    const isRestricted = tools.some(({ recipe, policy }) => recipe.id === id && policy !== 'allow');
    return { ...approvalOf(draft), ...(risk !== 'dangerous' && !isRestricted && { policy: 'allow' }) };
  });
}

/** The drafts meant by a list of names, numbers from the table, ranges such as `2-4`, and `all`, which is none that is dangerous. */
export function chooseDrafts({ app, drafts }: Pick<StoredApp, 'app' | 'drafts'>, typed: string): PendingDraft[] {
  const meantBy = (word: string): PendingDraft[] => {
    if (word === 'all') return drafts.filter(({ recipe }) => recipe.risk !== 'dangerous');
    const [, from, to = from] = /^(\d+)(?:-(\d+))?$/.exec(word) ?? [];
    const isRange = Number(from) >= 1 && Number(to) <= drafts.length;
    const named = drafts.filter(({ recipe }) => recipe.name === toolNameOf(app.name, word));
    const meant = isRange ? drafts.slice(Number(from) - 1, Number(to)) : named;
    if (meant.length > 0) return meant;
    const names = drafts.map(({ recipe }) => recipe.name).join(', ');
    throw new RoteError(
      'invalid_input',
      `${app.name} has no draft "${clip(word, 80)}".`,
      `Its drafts: ${names || 'none'}.`,
    );
  };
  const chosen = new Set(
    typed
      .toLowerCase()
      .split(/[\s,;]+/)
      .filter(Boolean)
      .flatMap(meantBy),
  );
  return drafts.filter((draft) => chosen.has(draft));
}

/** Reads a tool's name as a person types it, or copies it from an MCP client. */
export function toolNameOf(app: string, typed: string): string {
  return typed.trim().toLowerCase().replace(`${app}__`, '').replaceAll('-', '_');
}
