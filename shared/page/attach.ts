import { ancestorsOf, queryAll } from './dom.ts';
import { announceChange } from './entry.ts';
import { elementOf } from './registry.ts';

export interface Upload {
  name: string;
  mimeType: string;
  content: string;
  encoding: 'text' | 'base64';
}

/** Builds the file in the page, since an extension's debugger may not name files on disk. Gives the name read back. */
export function attachFile(ref: number, { name, mimeType, content, encoding }: Upload): string | undefined {
  const element = elementOf(ref);
  const input = element && ((element as HTMLLabelElement).control ?? fileInputAt(element));
  if (!(input instanceof HTMLInputElement) || input.type !== 'file') return undefined;
  const bytes = encoding === 'text' ? content : Uint8Array.from(atob(content), (character) => character.charCodeAt(0));
  const transfer = new DataTransfer();
  transfer.items.add(new File([bytes], name, { type: mimeType }));
  input.files = transfer.files;
  const attached = input.files[0]?.name;
  announceChange(input);
  return attached;
}

/** The element itself, or the one file input that a drop zone or a "Browse" button stands for. */
function fileInputAt(element: Element): Element | undefined {
  if (element.matches('input[type=file]')) return element;
  const near = [element, ...ancestorsOf(element).slice(0, 2)].map((box) => queryAll(box, 'input[type=file]'));
  const inputs = near.find(({ length }) => length > 0);
  return inputs?.length === 1 ? inputs[0] : undefined;
}
