import type { Sight } from '../page/scan/sight.ts';
import type { Step } from '../recipe/step.ts';
import { namesRecord } from '../requests/addresses.ts';
import type { RequestRules } from '../requests/gate.ts';
import type { Input } from '../tab/guard.ts';
import { assessControl, wordingOf } from './control.ts';
import { vouchFor } from './evidence.ts';
import { isSearchField, saysSearch, searchEvidence } from './search.ts';

/** What the guard may assume of a step on an element. `text` is what the step types. */
export function inputFor(step: Step['do'], sight: Sight, rules: RequestRules, text?: string): Input {
  const { control, field, form, page, list, isRouted } = sight;
  const label = field ? field.label || field.placeholder || field.name : wordingOf(control);
  const input = (stance: Input['stance'], more: Partial<Input> = {}): Input => ({
    stance,
    control: label,
    isRouted,
    ...more,
  });
  const isAside = control.standing === 'row' || control.standing === 'state';
  // A list's search box often shares one form with that list's other fields.
  const own = field && isSearchField(field) && form && { ...form, fields: [field] };
  const search = form && !isAside ? searchEvidence(own || form) : undefined;
  const searches = search !== undefined && (field ? field.kind !== 'toggle' : control.submits && isSearchButton(sight));
  if (searches) return input(search === 'declared' ? 'viewing' : 'probing');
  if (step === 'fill') return input('filling', { typed: field?.secret ? undefined : text });
  if (field) {
    // One choice among a form's fields is stored with the rest. A lone one may be stored at once.
    const waitsForSubmit = form !== undefined && form.fields.length > 1 && form.buttons.length > 0 && !isAside;
    return input(
      step === 'select' && waitsForSubmit
        ? 'filling'
        : step === 'click' && field.kind !== 'toggle'
          ? 'filling'
          : 'probing',
    );
  }
  const evidence = /^(drag|upload|select|set_checked)$/.test(step)
    ? undefined
    : vouchFor(control, { page, list, rules });
  if (evidence) return input('viewing', { doubtful: evidence.doubtful });
  const isGrave = assessControl(control, isAside || namesRecord(page)).risk === 'dangerous';
  return input(isGrave || control.warnings.includes('asks') ? 'acting' : 'probing');
}

/** The form's first button, or one that says so. Another may act on the rows that the search has found. */
function isSearchButton({ control, form }: Sight): boolean {
  const isDefault = form?.buttons.find(({ submits }) => submits)?.ref === control.ref;
  return isDefault || saysSearch(wordingOf(control));
}
