import type { Field, List } from '../../recipe/target.ts';
import type { Row } from '../rows.ts';

/**
 * Where a control stands on its page.
 * - `navigation` is a landmark; `tabs` is a bar of links that marks the present page; `menu` is any other set of links
 *   at the page's edge, and what opens more of them.
 * - `name` is a row's own name; `state` is a part of a row that reads differently in the next; `row` is any other.
 */
export type Standing = 'navigation' | 'tabs' | 'menu' | 'pager' | 'sorter' | 'name' | 'state' | 'row';

export interface Control {
  ref: number;
  kind: 'link' | 'button' | 'toggle' | 'tab' | 'opener';
  /** `semantic` has a role and a name; `structural` has a role or a listener alone; `text` has only its text. */
  grade: 'semantic' | 'structural' | 'text';
  label: string;
  tooltip: string;
  /** Words from its classes and icon, which name a control that shows no text. */
  hint: string;
  /** The same for one control on every page that shows it. */
  signature: string;
  shown: boolean;
  href?: string;
  /** Where its form or its data attributes say it sends a request. */
  endpoint?: string;
  checked?: boolean;
  /** In the app's header, navigation or footer. */
  inChrome: boolean;
  /** In a nested menu, the entry that it stands under. */
  section?: string;
  inDialog: boolean;
  /**
   * `styled` is red; `zone` sits under a heading that warns; `acts` is a link with a handler or a method of its own;
   * `asks` is marked up to ask first, or to send another request than its address.
   */
  warnings: ('styled' | 'zone' | 'acts' | 'asks')[];
  standing?: Standing;
  /** The list in whose sample row it sits. */
  list?: number;
  submits: boolean;
}

export interface InputField {
  ref: number;
  kind: 'text' | 'toggle' | 'choice' | 'file';
  label: string;
  /** Its name, id and classes. */
  hint: string;
  /** The `name` attribute. */
  name: string;
  type: string;
  placeholder: string;
  required: boolean;
  filled: boolean;
  /** The start of a text field's value. */
  value: string;
  secret: boolean;
  multiline: boolean;
  multiple: boolean;
  checked?: boolean;
  /** Absent where the options show only once it is opened. */
  options?: { text: string; value: string; selected: boolean }[];
  /** A choice that also takes free text. */
  typeable: boolean;
  /** The button that moves a choice into the list beside it. */
  transfer?: number;
  limits: { minimum?: number; maximum?: number; maxLength?: number };
}

export interface Form {
  signature: string;
  title: string;
  fields: InputField[];
  buttons: Control[];
  /** Iframes among its fields, which may hold an editor. */
  frames: number[];
  /** Present for a real form element. */
  native?: { method: string; action: string };
  inChrome: boolean;
  inDangerZone: boolean;
  list?: number;
}

export interface ScannedList {
  list: List;
  score: number;
  count: number;
  rows: Row[];
  /** The key of the row to try things on, its element, and the key of another row like it. */
  sample?: { key: string; ref: number; like?: string };
  /** The pointer says that a click on a row's name does something. */
  isClickable?: boolean;
  /** Its caption or heading, and the words in its markup. */
  title: string;
  hint: string;
  /** The name of the labelled section that it lies in. */
  section?: string;
}

export interface Link {
  href: string;
  text: string;
  /** Words from the markup around it. */
  hint: string;
}

export interface PageMap {
  url: string;
  title: string;
  heading: string;
  siteName: string;
  /** The page's `lang`, without its region. */
  language: string;
  isLogin: boolean;
  /** The app draws its pages itself, by its router. */
  isRouted: boolean;
  regions: string[];
  obfuscatedClasses: boolean;
  controls: Control[];
  forms: Form[];
  lists: ScannedList[];
  /** Links whose text is the end of their own address, which marks that part as a name. */
  namedLinks: Link[];
  scripts: string[];
  /** Iframes that are large enough to be the app itself. */
  frames: number[];
  /** The text of a dialog that is open. */
  dialog?: string;
}

export interface Detail {
  fields: Field[];
  item: Row;
}
