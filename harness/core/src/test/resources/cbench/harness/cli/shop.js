// A user's service with a login and unique keys. It keeps the keys in the Redis that it is given.
const net = require('net');
const token = `token-${process.pid}`;
const [host, port] = new URL(process.env.DATABASE_URL).host.split(':');
net.connect(port, host).on('connect', () => console.log('the database accepts'));
const redis = net.connect(process.argv[2], '127.0.0.1');
const waiting = [];
redis.on('data', (replies) => `${replies}`.trim().split('\r\n').forEach((line) => waiting.shift()(line)));
require('http')
  .createServer((request, response) => {
    let body = '';
    request.on('data', (chunk) => (body += chunk)).on('end', () => {
      if (request.url === '/login') {
        const known = JSON.parse(body).password === process.env.PASSWORD;
        return response.writeHead(known ? 200 : 401).end(JSON.stringify({ auth: { token } }));
      }
      if (request.headers.authorization !== `Bearer ${token}`) return response.writeHead(401).end();
      const { id, n } = JSON.parse(body);
      const name = decodeURIComponent(request.url.split('/')[2]);
      waiting.push((added) =>
        response.writeHead(added === ':2' ? 201 : 409).end(JSON.stringify({ name: name.replace('odd', 'even') })));
      redis.write(`SADD keys ${id} ${n}\r\n`);
    });
  })
  .listen(process.env.PORT, '127.0.0.1');
