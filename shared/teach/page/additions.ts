import { tidy } from '../../language/words.ts';

/** Tells a person who adds to a record's text from one who replaces it. A tool that confused them would erase other records' texts. */
export class Additions {
  private readonly texts = new WeakMap<object, { own: string; latest: string }>();

  /** Typing begins or goes on. The field's text is the record's own, unless the person has left it so. */
  begin(field: object, text: string): void {
    if (tidy(this.texts.get(field)?.latest ?? '') !== tidy(text) || text === '')
      this.texts.set(field, { own: text.trim(), latest: text });
  }

  entryFor(field: object, text: string): { value: string; appends?: true } {
    const { own = '' } = this.texts.get(field) ?? {};
    const isKept = own !== '' && text.trimStart().startsWith(own);
    this.texts.set(field, { own: isKept ? own : '', latest: text });
    const added = isKept ? text.trimStart().slice(own.length).trim() : '';
    return added ? { value: added, appends: true } : { value: text };
  }
}
