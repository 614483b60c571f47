import { patch, prototypeOf, refuse } from './patch.ts';
import type { PrivateSpace } from './private-space.ts';
import { reportStorage } from './report.ts';

type Directory = FileSystemDirectoryHandle & { values(): AsyncIterable<Directory | FileSystemFileHandle> };

/** The origin's file system is copied into the private space, and its caches start empty there. */
export function guardFiles(space: PrivateSpace): void {
  const fileHandle = prototypeOf<FileSystemFileHandle>('FileSystemFileHandle');
  const createWritable = fileHandle?.createWritable;
  let root: Promise<FileSystemDirectoryHandle> | undefined;

  async function copy(from: Directory, to: FileSystemDirectoryHandle): Promise<void> {
    for await (const entry of from.values()) {
      if (entry.kind === 'directory') {
        await copy(entry, await to.getDirectoryHandle(entry.name, { create: true }));
      } else {
        const writable = await createWritable?.call(await to.getFileHandle(entry.name, { create: true }));
        if (writable) await (await entry.getFile()).stream().pipeTo(writable);
      }
    }
  }

  async function privateRoot(real: Directory): Promise<FileSystemDirectoryHandle> {
    const made = (await (await space.bucket())?.getDirectory()) ?? (await refuse());
    const { done } = await (made as Directory).values()[Symbol.asyncIterator]().next();
    if (done) await copy(real, made);
    return made;
  }

  /** A handle that the app kept in a database leads to the person's real files. */
  async function requirePrivate(handle: FileSystemHandle): Promise<void> {
    if (!(await (await root)?.resolve(handle))) await refuse();
  }

  patch(prototypeOf<StorageManager>('StorageManager'), 'getDirectory', (original) => {
    root ??= original().then(privateRoot);
    return root;
  });
  const changes = {
    FileSystemFileHandle: ['createWritable', 'createSyncAccessHandle', 'move'],
    FileSystemDirectoryHandle: ['removeEntry'],
    FileSystemHandle: ['remove'],
  };
  for (const [owner, methods] of Object.entries(changes)) {
    for (const method of methods) {
      patch(prototypeOf(owner), method, async (original, self, ...args) => {
        const handle = self as unknown as FileSystemHandle;
        reportStorage(`file:${handle.name}`, '');
        await requirePrivate(handle);
        return original(...args);
      });
    }
  }

  const cacheStorage = prototypeOf<CacheStorage>('CacheStorage');
  for (const method of ['open', 'delete'] as const) {
    const original = cacheStorage?.[method] as (name: string) => unknown;
    patch(cacheStorage, method, async (_original, _self, name) => original.call((await space.bucket())?.caches, name));
  }
}
