import type { Background } from '../background.ts';

export function startWebMcp(_background: Background): void {}
