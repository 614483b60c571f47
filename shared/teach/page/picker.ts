import { contains, queryAll, queryVisible } from '../../page/dom.ts';
import { isSecret, isTextEntry } from '../../page/semantics.ts';
import { floatingBoxOf } from './witness.ts';

/** Notices when clicks in a popup, such as a calendar, put a text into a field that could have been typed into. */
export class PickerWatch {
  private values = new Map<HTMLInputElement, string>();
  /** What showed at the last press outside a popup. */
  private shown?: WeakSet<Element>;
  private clicks = 0;

  /** Call it before each press. */
  press(element: Element): void {
    const box = floatingBoxOf(element);
    // A dialog with fields of its own is a form.
    if (!box || this.shown?.has(box) !== false || box.querySelector('form, textarea')) {
      this.forget();
      this.shown = new WeakSet(
        queryAll(document, '*').filter((each) => each.checkVisibility({ visibilityProperty: true })),
      );
      return;
    }
    const fields = (queryVisible(document, 'input') as HTMLInputElement[]).filter(
      (field) => !contains(box, field) && isTextEntry(field) && !field.readOnly && !isSecret(field),
    );
    this.clicks += 1;
    this.values = new Map(fields.map((field) => [field, field.value]));
  }

  /** Whatever changes a field from now on is not the last press. */
  forget(): void {
    this.clicks = 0;
    this.values.clear();
  }

  /** The one field that the last press filled, once. */
  take(): { field: HTMLInputElement; clicks: number } | undefined {
    const [field, other] = [...this.values].flatMap(([each, value]) =>
      each.value && each.value !== value ? each : [],
    );
    if (!field || other || !field.isConnected) return undefined;
    const { clicks } = this;
    this.forget();
    return { field, clicks };
  }
}
