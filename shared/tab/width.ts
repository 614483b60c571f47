import type { Tab } from './tab.ts';

/** A laptop's window. A tab's own size depends on whether the side panel was open when it was made. */
export const DESKTOP = { width: 1280, height: 900 };

const widths = new WeakMap<Tab, number | undefined>();

/** Lays out a tab that nobody watches at this width, or by its window again. Many apps show other controls at another. */
export async function setWidth(tab: Tab, width: number | undefined): Promise<void> {
  if (widths.get(tab) === width) return;
  await (width
    ? tab.send('Emulation.setDeviceMetricsOverride', { ...DESKTOP, width, deviceScaleFactor: 0, mobile: false })
    : tab.send('Emulation.clearDeviceMetricsOverride'));
  widths.set(tab, width);
}
