import type { JSX } from 'preact';
import type { PendingDraft, StoredApp } from '../../../shared/protocol/library.ts';
import type { Recipe } from '../../../shared/recipe/recipe.ts';
import { Notice } from '../../ui/kit.tsx';
import { differencesOf } from './differences.ts';

/** What approving the chosen drafts would do to the app. */
export function AppChanges({ stored, chosen }: { stored: StoredApp; chosen: PendingDraft[] }): JSX.Element {
  const chosenIds = new Set(chosen.map(({ recipe }) => recipe.id));
  const replacesAll = stored.pending?.mode === 'fresh';
  const changes = Object.entries({
    Adds: chosen.filter(({ change }) => change === 'added'),
    Changes: chosen.filter(({ change }) => change === 'changed'),
    Removes: stored.tools.filter(({ recipe }) => replacesAll && !chosenIds.has(recipe.id)),
  }).filter(([, affected]) => affected.length > 0);
  return (
    <Notice tone={changes.some(([verb]) => verb === 'Removes') ? 'warn' : 'plain'} title="What would change">
      {changes.length === 0 && <p>No tool would change.</p>}
      {changes.map(([verb, affected]) => (
        <p key={verb}>
          {verb} <code>{affected.map(({ recipe }) => recipe.name).join(', ')}</code>
        </p>
      ))}
    </Notice>
  );
}

/** What a draft would change in the tool that it replaces. */
export function ToolChanges({ tool, draft }: { tool: Recipe; draft: Recipe }): JSX.Element {
  return (
    <dl class="differences small">
      {differencesOf(tool, draft).map(({ part, removed, added }) => (
        <div key={part}>
          <dt>{part}</dt>
          {removed.map((line) => (
            <dd key={`was ${line}`}>
              <span class="visually-hidden">Was: </span>
              <del>{line}</del>
            </dd>
          ))}
          {added.map((line) => (
            <dd key={`is ${line}`}>
              <span class="visually-hidden">Now: </span>
              <ins>{line}</ins>
            </dd>
          ))}
        </div>
      ))}
    </dl>
  );
}
