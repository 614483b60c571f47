import type { Submit } from './channel.ts';
import { controlsOf, fieldsOf, readField, schemaOf, toolAttribute, toValues, writeField } from './form-fields.ts';
import { FormOutcome, type PageTool } from './tool.ts';

export const TOOL_FORMS = 'form[toolname][tooldescription],form[tool-name][tool-description]';

/** What a field held before a call filled it, and after. */
const filled = new WeakMap<Element, [before: string[], after: string]>();

export function formTools(root: Document | ShadowRoot = document): PageTool[] {
  const tools = [...root.querySelectorAll<HTMLFormElement>(TOOL_FORMS)].map(toTool);
  const walker = document.createTreeWalker(root, 1);
  while (walker.nextNode()) {
    const { shadowRoot } = walker.currentNode as Element;
    if (shadowRoot) tools.push(...formTools(shadowRoot));
  }
  return tools;
}

function toTool(form: HTMLFormElement): PageTool {
  const name = toolAttribute(form, 'name') ?? '';
  return {
    name,
    description: toolAttribute(form, 'description') ?? '',
    inputSchema: schemaOf(form),
    isForm: true,
    execute(args, { signal }, submit): unknown {
      const problem = fill(form, args);
      if (problem) return new FormOutcome('refused', problem);
      document.modelContext?.dispatchEvent?.(Object.assign(new Event('toolactivated'), { toolName: name }));
      // The older spelling has no way to ask for the person, so it always submits.
      return submitForm(form, form.matches('[toolautosubmit],:not([toolname])') ? 'now' : submit, signal);
    },
  };
}

/** Returns what is wrong, if anything. */
function fill(form: HTMLFormElement, args: Record<string, unknown>): string | undefined {
  const fields = fieldsOf(form);
  for (const name of Object.keys(args)) if (!fields.has(name)) return `${name}: no such field`;
  for (const [name, field] of fields) {
    const [original, left] = filled.get(field[0]) ?? [];
    const current = readField(field);
    // What an earlier call left in a field must not be sent with this one.
    const before = original && left === `${current}` ? original : current;
    if (Object.hasOwn(args, name)) {
      const isWritten = writeField(field, toValues(field, args[name]));
      filled.set(field[0], [before, `${readField(field)}`]);
      if (!isWritten) return `${name}: the field does not take this value`;
    } else if (before !== current) {
      writeField(field, before);
      filled.delete(field[0]);
    }
  }
}

function submitForm(form: HTMLFormElement, when: Submit | undefined, signal: AbortSignal): unknown {
  const controls = controlsOf(form);
  const button = controls.find(({ type }) => type === 'submit');
  if (when === 'leave') {
    button?.focus();
    return new FormOutcome('filled');
  }
  return new Promise((resolve) => {
    let isSubmitted = false;
    const root = form.getRootNode();
    const onSubmit = (event: Event): void => {
      if (event.target !== form || isSubmitted) return;
      isSubmitted = true;
      Object.defineProperties(event, { agentInvoked: { value: true }, respondWith: { value: resolve } });
      // By then the page's listeners have run, and `respondWith` has won if it was called.
      setTimeout(() => {
        const stays = event.defaultPrevented || form.matches('[method=dialog]');
        resolve(new FormOutcome(stays ? 'submitted' : 'navigating'));
      });
    };
    (root === document ? window : root).addEventListener('submit', onSubmit, { capture: true, signal });
    if (when !== 'now') return button?.focus();
    form.requestSubmit(button);
    if (isSubmitted) return;
    const invalid = controls.filter((control) => control.willValidate && !control.validity.valid);
    resolve(
      new FormOutcome('refused', invalid.map((control) => `${control.name}: ${control.validationMessage}`).join(' ')),
    );
  });
}
