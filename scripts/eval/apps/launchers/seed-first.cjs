// seedFirst(port, seed): when this process's server asks for `port` it gets a spare one, seed(call) runs against it,
// and only then is `port` opened. So one boot is enough, and any HTTP answer means ready.
const http = require('node:http');

module.exports = (port, seed) => {
  const listen = http.Server.prototype.listen;
  http.Server.prototype.listen = function (...args) {
    if (Number(args[0]?.port ?? args[0]) !== port) return listen.apply(this, args);
    http.Server.prototype.listen = listen;
    const run = async () => {
      const base = `http://127.0.0.1:${this.address().port}`;
      let cookie = '';
      await seed(async function call(path, body, method = body ? 'POST' : 'GET') {
        const response = await fetch(base + path, {
          method,
          body: JSON.stringify(body),
          headers: { 'content-type': 'application/json', origin: `http://127.0.0.1:${port}`, cookie },
        });
        const text = await response.text();
        if (response.status === 503)
          return new Promise((done) => setTimeout(done, 250)).then(() => call(path, body, method));
        if (!response.ok) throw new Error(`${path}: ${response.status} ${text}`);
        cookie =
          response.headers
            .getSetCookie()
            .map((line) => line.split(';')[0])
            .join('; ') || cookie;
        return text.startsWith('{') ? JSON.parse(text) : text;
      });
      // A relay, because closing the server would make some apps shut down.
      require('node:net')
        .createServer((socket) => this.emit('connection', socket))
        .listen(port, '127.0.0.1');
    };
    this.once('listening', () =>
      run().catch((error) => {
        console.error(error);
        process.exit(1);
      }),
    );
    return listen.call(
      this,
      0,
      '127.0.0.1',
      args.find((arg) => typeof arg === 'function'),
    );
  };
};
