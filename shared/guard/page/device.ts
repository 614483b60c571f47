import { patch, prototypeOf, refuse } from './patch.ts';

/** Keeps a rehearsal off the person's clipboard, screen and printer. */
export function guardDevice(): void {
  const silenced = {
    Clipboard: ['write', 'writeText'],
    Element: ['requestFullscreen', 'webkitRequestFullscreen', 'requestPointerLock'],
    Navigator: ['share', 'registerProtocolHandler'],
    CredentialsContainer: ['store', 'preventSilentAccess'],
  };
  const refused = {
    Clipboard: ['read', 'readText'],
    MediaDevices: ['getUserMedia', 'getDisplayMedia'],
    CredentialsContainer: ['create', 'get'],
    HTMLVideoElement: ['requestPictureInPicture'],
    PaymentRequest: ['show'],
  };
  for (const [owner, methods] of Object.entries(silenced)) {
    for (const method of methods) patch(prototypeOf(owner), method, async () => undefined);
  }
  for (const [owner, methods] of Object.entries(refused)) {
    for (const method of methods) patch(prototypeOf(owner), method, refuse);
  }
  const globals = window as unknown as Record<string, () => unknown>;
  for (const picker of ['showOpenFilePicker', 'showSaveFilePicker', 'showDirectoryPicker'])
    patch(globals, picker, refuse);
  patch(globals, 'print', () => undefined);
  patch(globalThis.Notification, 'requestPermission', async () => Notification.permission);
  patch(
    Document.prototype,
    'execCommand',
    (original, _self, command, ...rest) => /^(copy|cut)$/i.test(command) || original(command, ...rest),
  );
}
