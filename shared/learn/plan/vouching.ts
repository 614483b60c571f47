import { mainListOf } from '../../page/scan/main-list.ts';
import type { Control, PageMap, ScannedList } from '../../page/scan/page-map.ts';
import { heldRequest } from '../../protocol/held.ts';
import type { SkippedControl } from '../../protocol/learning.ts';
import { type Evidence, linkSignature, vouchFor } from '../../risk/evidence.ts';
import { meet, type Stop } from '../exploration.ts';
import { isOnRecord, type Probe } from '../probe.ts';

/** Why a control on this page may be taken to only show something. `list` is the one in whose row it sits. */
export function evidenceFor(
  probe: Probe,
  place: Stop,
  control: Control,
  { lists, url }: Pick<PageMap, 'lists' | 'url'>,
  list: ScannedList | undefined = lists[control.list ?? -1],
): Evidence | undefined {
  return vouchFor(control, {
    page: url,
    onRecord: isOnRecord(probe, place, {}),
    list: list && { ...list, leads: list === mainListOf(lists) },
    rules: probe.rehearser.guard.book.rules,
  });
}

/** A control that stands for a row's link, made from the list's address and name for it. */
export function nameLink(href: string, label: string): Control {
  const plain = { tooltip: '', hint: '', signature: '', inChrome: false, inDialog: false, submits: false };
  return {
    ...plain,
    ref: 0,
    kind: 'link',
    grade: 'semantic',
    label,
    href,
    shown: true,
    warnings: [],
    standing: 'name',
  };
}

/** Notes a control that is left alone. */
export function skip({ exploration }: Probe, skipped: SkippedControl): void {
  if (meet(exploration, `skipped ${skipped.id}`) === 0) exploration.log.skipped.push(skipped);
}

/** Offers the person a link that nothing vouches for, to mark as a read. */
export function holdLink({ rehearser }: Probe, place: Stop, href: string, label: string): void {
  rehearser.guard.book.note(heldRequest(linkSignature(href), place.url, label));
}
