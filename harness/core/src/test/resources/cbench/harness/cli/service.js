// A user's service: it computes for the milliseconds in the file `cost`, and wants a token.
const cost = Number(require('fs').readFileSync('cost', 'utf8'));
const started = Date.now();
console.log(`pid ${process.pid} with ${process.env.API_TOKEN}`);
require('http')
  .createServer((request, response) => {
    const ready = Date.now() > started + 100;
    const allowed = request.url === '/ready' || request.headers['x-token'] === process.env.API_TOKEN;
    for (const end = performance.now() + cost; performance.now() < end; );
    if (request.url === '/export') return response.writeHead(require('fs').existsSync('export') ? 200 : 404).end();
    response.writeHead(!ready ? 503 : allowed ? 200 : 403).end();
  })
  .listen(process.env.PORT, '127.0.0.1');
