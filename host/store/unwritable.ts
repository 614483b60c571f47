import { RoteError } from '../../shared/result/result.ts';

const CAUSES: Record<string, string> = {
  EACCES: 'this user may not write there',
  EPERM: 'this user may not write there',
  EROFS: 'its disk is read-only',
  ENOSPC: 'its disk is full',
  EDQUOT: "this user's quota is used up",
  ENOTDIR: 'a file stands in the place of a folder',
  EEXIST: 'a file stands in the place of a folder',
};

/** Words the system's refusal to write. Any other error stays as it is. */
export function asStoreError(home: string, error: unknown): unknown {
  const { code = '', path = home } = error as NodeJS.ErrnoException;
  return CAUSES[code]
    ? new RoteError(
        'state_error',
        `Rote cannot write to ${path}: ${CAUSES[code]}.`,
        `Make ${home} writable, or set ROTE_HOME to a folder that is.`,
      )
    : error;
}
