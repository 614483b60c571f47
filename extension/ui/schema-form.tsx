import type { JSX } from 'preact';
import { useId, useState } from 'preact/hooks';
import { clip } from '../../shared/result/limits.ts';
import type { ToolResult } from '../../shared/result/result.ts';
import { Button, FailureNotice } from './kit.tsx';
import { ResultView } from './result-view.tsx';
import { type FormField, fieldsOf, readArguments } from './schema-fields.ts';
import { useAction } from './use-action.ts';

interface SchemaFormProps {
  /** Any JSON Schema, even a broken one. */
  schema: unknown;
  submitLabel: string;
  /** Shown beside the button, such as whether running it changes anything. */
  note?: string;
  /** Its result, or what it throws, is shown below the form. */
  run(args: Record<string, unknown>): Promise<ToolResult>;
}

const FORMAT_HINTS: Partial<Record<FormField['control'], string>> = { lines: 'One on each line.', json: 'As JSON.' };

export function SchemaForm({ schema, submitLabel, note, run }: SchemaFormProps): JSX.Element {
  const fields = fieldsOf(schema);
  const action = useAction();
  const [result, setResult] = useState<ToolResult>();

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    setResult(undefined);
    void action.run(async () => setResult(await run(await readArguments(fields, form))));
  }

  return (
    <form class="stack" onSubmit={submit}>
      {fields.map((field, index) => (
        <Field key={field.name} field={field} name={String(index)} />
      ))}
      <div class="row wrap">
        <Button type="submit" kind="primary" busy={action.busy}>
          {submitLabel}
        </Button>
        {note && <span class="muted small">{note}</span>}
      </div>
      <FailureNotice failure={action.failure} />
      {result && <ResultView result={result} />}
    </form>
  );
}

function Field({ field, name }: { field: FormField; name: string }): JSX.Element {
  const id = useId();
  const hint = [clip(field.description ?? '', 300), FORMAT_HINTS[field.control]].filter(Boolean).join(' ');
  return (
    <div class="field">
      <label for={id}>
        <code>{field.name}</code> {!field.required && <span class="muted small">optional</span>}
      </label>
      {controlFor(field, { id, name, required: field.required, 'aria-describedby': `${id}-hint` })}
      <span class="muted small" id={`${id}-hint`}>
        {hint}
      </span>
    </div>
  );
}

function controlFor(
  field: FormField,
  attributes: { id: string; name: string; required: boolean; 'aria-describedby': string },
): JSX.Element {
  const fallback = field.fallback === undefined ? undefined : `Default: ${labelOf(field.fallback)}`;
  const options = field.options.map((option, index) => (
    <option key={labelOf(option)} value={index}>
      {labelOf(option)}
    </option>
  ));
  switch (field.control) {
    case 'number':
      return <input {...attributes} type="number" step="any" placeholder={fallback} />;
    case 'file':
      return <input {...attributes} type="file" />;
    case 'choice':
      return (
        <select {...attributes}>
          <option value="">{fallback ?? 'Choose…'}</option>
          {options}
        </select>
      );
    case 'choices':
      return (
        <select {...attributes} multiple>
          {options}
        </select>
      );
    default:
      return <textarea {...attributes} rows={1} placeholder={fallback} spellcheck={field.control !== 'json'} />;
  }
}

function labelOf(value: unknown): string {
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  return typeof value === 'string' ? value : JSON.stringify(value);
}
