import { fakeFrame } from '../fake-answer.ts';
import { patch, prototypeOf } from './patch.ts';
import { judge, reportWrite, textOf } from './report.ts';

export function guardSockets(): void {
  patch(WebSocket.prototype, 'send', (original, socket, data) => {
    const body = textOf(data);
    if (socket.readyState !== socket.OPEN || judge({ method: 'SOCKET', url: socket.url, body }) !== 'held')
      return original(data);
    const reply = fakeFrame(body);
    if (reply) setTimeout(() => socket.dispatchEvent(new MessageEvent('message', { data: reply })));
    return undefined;
  });
  patch(prototypeOf<RTCDataChannel>('RTCDataChannel'), 'send', (_original, channel, data) =>
    reportWrite({ method: 'SOCKET', url: `webrtc:${channel.label}`, body: textOf(data) }),
  );
  // Apps that use these fall back to a WebSocket, since not every browser has them.
  for (const name of ['WebTransport', 'WebSocketStream']) Reflect.deleteProperty(globalThis, name);
}
