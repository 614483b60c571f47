import { mayHaveActed } from '../../requests/gate.ts';
import { absolute, reportWrite } from './report.ts';
import { presentStance, ruleOn } from './stance.ts';

/** An address that loads nothing, and fails as an image. */
const NOTHING = 'data:,';

/**
 * `new Image().src = …` is an old way to send a GET that acts. Request interception would hold it, but ends a moment
 * before the scripts of a page that is being left or closed.
 */
export function guardImages(): void {
  const descriptor = Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, 'src');
  Object.defineProperty(HTMLImageElement.prototype, 'src', {
    ...descriptor,
    set(this: HTMLImageElement, address: string): void {
      const isHeld = !this.isConnected && mayHaveActed(presentStance()) && holds(absolute(address));
      descriptor?.set?.call(this, isHeld ? NOTHING : address);
    },
  });
}

function holds(url: string): boolean {
  if (!url.startsWith('http')) return false;
  const request = { method: 'GET', url, body: '' };
  const ruling = ruleOn(request);
  // Most images that are held on mere suspicion are only pictures.
  if (ruling.verdict === 'held' && !ruling.presumed) reportWrite(request, false, ruling);
  return ruling.verdict === 'held' || ruling.verdict === 'telemetry';
}
