import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { HOST_PERMISSIONS, PERMISSIONS } from '../manifest.config.ts';
import { zipExtension } from '../scripts/build/zip.ts';

test('the zip holds every file that its manifest names, and no permission without a reason', async () => {
  const files = unzipSync(zipExtension());
  const manifest = JSON.parse(strFromU8(files['manifest.json']));
  expect(Object.keys(manifest.icons)).toEqual(['16', '32', '48', '128']);
  const named = [
    ...Object.values(manifest.icons),
    ...manifest.content_scripts.flatMap(({ js }) => js),
    manifest.background.service_worker,
    manifest.action.default_popup,
    manifest.side_panel.default_path,
  ];
  expect(named.filter((path) => !files[path]?.length)).toEqual([]);
  expect([...manifest.permissions, ...manifest.host_permissions]).toEqual(
    Object.keys({ ...PERMISSIONS, ...HOST_PERMISSIONS }),
  );
  // Either would let a web page reach the extension.
  expect(manifest.externally_connectable).toBeUndefined();
  expect(manifest.web_accessible_resources ?? []).toEqual([]);
});
