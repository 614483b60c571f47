import type { JSX } from 'preact';
import { useId } from 'preact/hooks';
import type { RecipeEdit } from '../../shared/recipe/editing.ts';
import type { Recipe } from '../../shared/recipe/recipe.ts';
import { Button, FailureNotice } from '../ui/kit.tsx';
import { useAction } from '../ui/use-action.ts';
import { commands } from '../ui/worker.ts';

interface EditFormProps {
  app: string;
  recipe: Recipe;
  /** What has been typed and not saved. */
  edit?: RecipeEdit;
  /** Called with undefined once the edit is saved or cancelled. */
  onEdit(edit: RecipeEdit | undefined): void;
  onDone(isSaved: boolean): void;
  note?: string;
}

export function EditForm({ app, recipe, edit = {}, onEdit, onDone, note }: EditFormProps): JSX.Element {
  const id = useId();
  const action = useAction();
  const names = Object.keys(recipe.parameters.properties).filter((name) => !/^(limit|offset)$/.test(name));
  const { name = recipe.name, description = recipe.description, view = recipe.view.url, parameters = {} } = edit;
  const typed =
    (toEdit: (text: string) => RecipeEdit) =>
    (event: Event): void =>
      onEdit({ ...edit, ...toEdit((event.currentTarget as HTMLInputElement).value) });
  function end(isSaved: boolean): void {
    onEdit(undefined);
    onDone(isSaved);
  }
  function save(event: SubmitEvent): void {
    event.preventDefault();
    if (Object.keys(edit).length === 0) end(false);
    else void action.run(() => commands.editDraft(app, recipe.id, edit).then(() => end(true)));
  }
  return (
    <form class="stack" onSubmit={save}>
      <LineField label="Name" name="name" value={name} onInput={typed((text) => ({ name: text }))} />
      <div class="field">
        <label for={`${id}-description`}>Description</label>
        <textarea
          id={`${id}-description`}
          name="description"
          value={description}
          onInput={typed((text) => ({ description: text }))}
          required
        />
        <span class="muted small">A model chooses the tool by these words.</span>
      </div>
      <LineField label="Page where it starts" name="view" value={view} onInput={typed((text) => ({ view: text }))} />
      {names.length > 0 && (
        <fieldset class="field">
          <legend>Parameters</legend>
          {names.map((each) => (
            <input
              key={each}
              name={`parameter ${each}`}
              aria-label={`Name of ${each}`}
              value={Object.hasOwn(parameters, each) ? parameters[each] : each}
              onInput={typed((text) => ({ parameters: { ...parameters, [each]: text } }))}
              required
              spellcheck={false}
            />
          ))}
        </fieldset>
      )}
      <FailureNotice failure={action.failure} />
      <div class="row wrap">
        <Button type="submit" kind="primary" busy={action.busy}>
          Save
        </Button>
        <Button onClick={() => end(false)}>Cancel</Button>
        {note && <span class="muted small">{note}</span>}
      </div>
    </form>
  );
}

interface LineFieldProps {
  label: string;
  name: string;
  value: string;
  onInput(event: Event): void;
}

function LineField({ label, ...input }: LineFieldProps): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input id={id} {...input} required spellcheck={false} />
    </div>
  );
}
