// Runs cpu and wait steps on Node's own HTTP server, and refuses every other step.
// Usage: node server.mjs PROCESSES
import cluster from 'node:cluster';
import { once } from 'node:events';
import http from 'node:http';
import net from 'node:net';

const STEP = /^(?:c(?<rounds>\d{1,13})|w(?<micros>\d{1,11})(?:@(?<backend>\d{1,4}))?)$/;
const OTHER_STEP = /^(?:[bpakfqu]\d{1,10}(?:@\d+)?$|[PLS]\()/;
const [, backendHost, backendPort] = process.env.BACKEND.match(/^\[?(.*?)]?:(\d+)$/);
const idle = [];

// Computes in short chunks, so that long and short steps run the same optimised code.
function compute(state, rounds) {
  let x = state | 0;
  for (let left = rounds; left > 0; left -= 4096) x = chunk(x, Math.min(left, 4096) | 0);
  return x >>> 0;
}

function chunk(x, rounds) {
  for (let i = 0; i < rounds; i++) {
    x ^= x << 13;
    x ^= x >>> 17;
    x ^= x << 5;
  }
  return x;
}

// A connection to the backend, which carries one call at a time and is kept for the next.
class BackendConnection {
  #socket = net.connect({ host: backendHost, port: backendPort, noDelay: true });
  #answer = '';
  #resolve;

  constructor() {
    this.#socket.setEncoding('latin1');
    this.#socket.on('data', (text) => {
      this.#answer += text;
      if (!text.endsWith('\n')) return;
      idle.push(this);
      this.#resolve(this.#answer);
      this.#answer = '';
    });
    this.#socket.on('error', (error) => {
      // A server that carried on without descriptors or ports would give wrong numbers.
      if (['EMFILE', 'ENFILE', 'EADDRNOTAVAIL'].includes(error.code)) throw error;
    });
    this.#socket.on('close', () => {
      if (idle.includes(this)) idle.splice(idle.indexOf(this), 1);
      this.#resolve('');
    });
  }

  // Resolves to the answer to `line`, or to '' if the connection is lost.
  static call(line) {
    const connection = idle.pop() ?? new BackendConnection();
    return new Promise((resolve) => {
      connection.#resolve = resolve;
      connection.#socket.write(line);
    });
  }
}

async function answer({ method, url }) {
  if (method !== 'GET') return [405, ''];
  if (url.length > 16384) return [400, 'the path and query exceed 16384 characters'];
  if (url !== '/work' && !url.startsWith('/work?')) return [404, 'try /work?seed=1&steps=c1'];
  const query = new URLSearchParams(url.slice('/work'.length));
  let state = /^\d+$/.test(query.get('seed')) ? Number(query.get('seed')) : 0;
  if (state < 1 || state > 0xffffffff) return [400, 'give a seed from 1 to 4294967295'];

  const steps = [];
  for (const text of query.get('steps') ? query.get('steps').split(',') : []) {
    const step = STEP.exec(text);
    if (!step) return [OTHER_STEP.test(text) ? 501 : 400, 'give only cpu and wait steps'];
    steps.push(step.groups);
  }
  for (const { rounds, micros, backend } of steps) {
    if (rounds) {
      state = compute(state, Number(rounds));
    } else {
      const line = `${state} ${micros}${backend ? ` ${backend}` : ''}\n`;
      state = parseInt(await BackendConnection.call(line));
      if (!state) return [502, 'the backend failed'];
    }
  }
  return [200, String(state)];
}

function listen() {
  const limits = { maxHeaderSize: 24576, headersTimeout: 0, requestTimeout: 0, keepAliveTimeout: 0 };
  http
    .createServer({ ...limits, noDelay: true }, async (request, response) => {
      const [status, body] = await answer(request);
      response.writeHead(status, { 'Content-Type': 'text/plain', 'Content-Length': body.length });
      response.end(body);
    })
    .listen({ host: process.env.HOST || '127.0.0.1', port: process.env.PORT, backlog: 16384 });
}

// The port opens once every worker has loaded, and the server ends with the first that dies.
async function fork(processes) {
  cluster.on('exit', (worker, code, signal) => {
    throw new Error(`a worker ended with ${signal ?? code}`);
  });
  const workers = Array.from({ length: processes }, () => cluster.fork());
  await Promise.all(workers.map((worker) => once(worker, 'message')));
  workers.forEach((worker) => worker.send('listen'));
}

if (cluster.isWorker) {
  process.once('message', listen).send('loaded');
} else {
  process.stdin.on('end', () => process.exit()).resume();
  const processes = Number(process.argv[2]);
  await (processes === 1 ? listen() : fork(processes));
}
