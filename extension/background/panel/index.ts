import type { AskPerson } from '../../../shared/protocol/authority.ts';
import type { Background } from '../background.ts';

export function startPanel(_background: Background): AskPerson {
  return async (): Promise<boolean> => false;
}
