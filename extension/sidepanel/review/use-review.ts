import { useState } from 'preact/hooks';
import type { Policy } from '../../../shared/protocol/authority.ts';
import type { DraftEdit, PendingDraft, StoredApp } from '../../../shared/protocol/library.ts';
import type { RecipeEdit } from '../../../shared/recipe/editing.ts';
import { hashRecipe } from '../../../shared/recipe/hash.ts';
import type { Failure } from '../../../shared/result/result.ts';
import { useAction } from '../../ui/use-action.ts';
import { commands } from '../../ui/worker.ts';

export interface Review {
  /** With the person's choices, whether or not the store has them yet. */
  drafts: PendingDraft[];
  isApproving: boolean;
  failure?: Failure;
  tick(drafts: PendingDraft[], ticked: boolean): void;
  setPolicy(draft: PendingDraft, policy: Policy): void;
  editOf(draft: PendingDraft): RecipeEdit | undefined;
  setEdit(draft: PendingDraft, edit: RecipeEdit | undefined): void;
  approve(): void;
  discard(): void;
}

type Choice = { ids: string[]; edit: Pick<DraftEdit, 'ticked' | 'policy'> };

/** What has been typed and not saved. It outlasts a closed drawer, a filter and a look at another tab. */
const unsavedEdits = new Map<string, RecipeEdit>();

export function useReview({ app: { name }, drafts: stored }: StoredApp): Review {
  const [approval, other] = [useAction(), useAction()];
  const [choices, setChoices] = useState<Choice[]>([]);
  const [, redraw] = useState({});
  const keyOf = ({ recipe }: PendingDraft): string => `${name} ${recipe.id}`;
  const editOf = (draft: PendingDraft): RecipeEdit | undefined => unsavedEdits.get(keyOf(draft));
  const drafts = stored.map(
    (draft): PendingDraft =>
      Object.assign({ ...draft }, ...choices.flatMap(({ ids, edit }) => (ids.includes(draft.recipe.id) ? edit : []))),
  );

  /** A choice shows at once, while the store catches up. */
  async function choose(choice: Choice, save: () => Promise<unknown>): Promise<void> {
    setChoices((earlier) => [...earlier, choice]);
    await other.run(save);
    setChoices((all) => all.filter((each) => each !== choice));
  }

  async function approve(): Promise<void> {
    for (const draft of drafts.filter((each) => !each.ticked && editOf(each))) {
      await commands.editDraft(name, draft.recipe.id, { ...editOf(draft) });
      unsavedEdits.delete(keyOf(draft));
    }
    const chosen = drafts.filter(({ ticked }) => ticked);
    await commands.approve(
      name,
      chosen.map((draft) => ({
        id: draft.recipe.id,
        hash: hashRecipe(draft.recipe),
        policy: draft.policy,
        ...editOf(draft),
      })),
    );
    for (const draft of chosen) unsavedEdits.delete(keyOf(draft));
  }

  return {
    drafts,
    editOf,
    isApproving: approval.busy,
    failure: approval.failure ?? other.failure,
    approve: (): void => void approval.run(approve),
    tick(some: PendingDraft[], ticked: boolean): void {
      const ids = some.map(({ recipe }) => recipe.id);
      void choose({ ids, edit: { ticked } }, () => commands.tickDrafts(name, ids, ticked));
    },
    setPolicy({ recipe: { id } }: PendingDraft, policy: Policy): void {
      void choose({ ids: [id], edit: { policy } }, () => commands.editDraft(name, id, { policy }));
    },
    setEdit(draft: PendingDraft, edit: RecipeEdit | undefined): void {
      if (edit) unsavedEdits.set(keyOf(draft), edit);
      else unsavedEdits.delete(keyOf(draft));
      redraw({});
    },
    discard(): void {
      for (const draft of drafts) unsavedEdits.delete(keyOf(draft));
      void other.run(() => commands.discardDrafts(name));
    },
  };
}
