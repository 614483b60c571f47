// Preloaded into every Node server: TCP connections and name look-ups stay on this machine.
const net = require('node:net'),
  dns = require('node:dns');
const local = (host) => [undefined, null, '', 'localhost', '127.0.0.1', '::1'].includes(host);
const refusal = (host) => {
  console.error(`outbound refused: ${host}`);
  return new Error('outbound connections are switched off');
};

const connect = net.Socket.prototype.connect;
net.Socket.prototype.connect = function (...args) {
  const [first, second] = Array.isArray(args[0]) ? args[0] : args;
  const host = typeof first === 'object' ? first.host : typeof second === 'string' ? second : undefined;
  if (local(host)) return connect.apply(this, args);
  this.connecting = true;
  setImmediate(() => this.destroy(refusal(host)));
  return this;
};

for (const name of Object.keys(dns).filter((name) => /^(lookup|resolve.*)$/.test(name))) {
  for (const api of [dns, dns.Resolver.prototype, dns.promises, dns.promises.Resolver.prototype]) {
    const real = api[name];
    if (!real) continue;
    api[name] = Object.defineProperties(
      function (host, ...rest) {
        if (name === 'lookup' && local(host)) return real.call(this, host, ...rest);
        const done = rest.at(-1);
        return typeof done === 'function' ? process.nextTick(done, refusal(host)) : Promise.reject(refusal(host));
      },
      Object.fromEntries(Object.getOwnPropertySymbols(real).map((key) => [key, { value: real[key] }])),
    );
  }
}
require('node:module').syncBuiltinESMExports();
