import type { Download } from '../page/downloaded-file.ts';
import type { Authority } from '../protocol/authority.ts';
import { LIMITS } from '../result/limits.ts';
import { messageOf } from '../result/result.ts';

/** Saves a download, and gives what a result says of it. The call has done its work even where the disk refuses. */
export async function savedFile(
  authority: Authority,
  { file, whole: base64 }: Download,
  url: string,
  folder?: string,
): Promise<{ file: object }> {
  if (base64 === undefined)
    return { file: { ...file, not_saved: `It is over the limit of ${LIMITS.downloadBytes / 2 ** 20} MB.` } };
  return authority.saveDownload({ site: new URL(url).hostname, name: file.name, base64 }, folder).then(
    (path) => ({ file: { path, ...file } }),
    (error: unknown) => ({ file: { ...file, not_saved: messageOf(error) } }),
  );
}
