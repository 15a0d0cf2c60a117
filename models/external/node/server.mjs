// Runs steps in an async handler on Node's own HTTP server.
// Usage: node server.mjs PROCESSES SLICE_MS YIELD
import cluster from 'node:cluster';
import { once } from 'node:events';
import http from 'node:http';
import net from 'node:net';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';

const STEP = /^(?:c(?<rounds>\d{1,13})|r(?<bytes>\d{1,9})|(?:(?:w|(?<block>b))(?<micros>\d{1,11})|(?<group>[HPS]))(?:@(?<backend>\d{1,4}))?)$/;
const OTHER_STEP = /^(?:[pakfqu]\d{1,10}|[LT])$/;
const FAILURES = { 'BUSY\n': 503, 'LATE\n': 504 };
const [HELD, TAKE, GIVE_BACK] = [1, 2, 3];
const [, backendHost, backendPort] = process.env.BACKEND.match(/^\[?(.*?)]?:(\d+)$/);
const [processes, sliceMs] = process.argv.slice(2, 4).map(Number);
const schedule = process.argv[4] === 'next-tick' ? process.nextTick : setImmediate;
const idle = [];

// Computes in short chunks, so that long and short steps run the same optimised code.
function compute(state, rounds) {
  let x = state | 0;
  for (let left = rounds; left > 0; left -= 4096) x = chunk(x, Math.min(left, 4096) | 0);
  return x >>> 0;
}

async function computeInSlices(seed, rounds) {
  let state = seed;
  for (let left = rounds, began = performance.now(); left > 0; left -= 32768) {
    if (performance.now() - began >= sliceMs) {
      await new Promise((resolve) => schedule(resolve));
      began = performance.now();
    }
    state = compute(state, Math.min(left, 32768));
  }
  return state;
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

// Node has no blocking sockets, so another thread makes the call while the loop's thread waits.
const shared = new Int32Array(workerData ?? new SharedArrayBuffer(64));
let caller;

function callBlocking(line) {
  caller ??= new Worker(new URL(import.meta.url), { workerData: shared.buffer });
  Atomics.store(shared, 0, -1);
  caller.postMessage(line);
  while (Atomics.load(shared, 0) < 0) Atomics.wait(shared, 0, -1);
  return Buffer.from(shared.buffer, 4, shared[0]).toString();
}

async function callForLoop(line) {
  Atomics.store(shared, 0, Buffer.from(shared.buffer, 4).write(await BackendConnection.call(line)));
  Atomics.notify(shared, 0);
}

// Ends a request with an error status.
class Failure {
  constructor(status, body) {
    this.reply = [status, body];
  }
}

// Takes the steps of one group from the front of `tokens`, and adds up their respond steps.
function parse(tokens, response, depth) {
  const steps = [];
  while (tokens.length > 0 && tokens[0] !== ')') {
    if (steps.length > 0 && tokens.shift() !== ',') throw new Failure(400, 'expected a comma');
    const text = tokens.shift() ?? '';
    const step = STEP.exec(text)?.groups;
    if (!step) throw new Failure(OTHER_STEP.test(text) ? 501 : 400, 'this is no step that it can run');
    if (step.group) {
      if (depth >= 32 || tokens.shift() !== '(') throw new Failure(400, 'expected (, at most 32 deep');
      step.steps = parse(tokens, response, depth + 1);
      if (tokens.shift() !== ')') throw new Failure(400, 'expected )');
    }
    response.size += Number(step.bytes ?? 0);
    steps.push(step);
  }
  return steps;
}

async function call(state, micros, backend, use, blocking) {
  const line = `${state} ${micros}${use ? ` ${backend} ${use}` : backend ? ` ${backend}` : ''}\n`;
  const answer = blocking ? callBlocking(line) : await BackendConnection.call(line);
  if (!parseInt(answer)) throw new Failure(FAILURES[answer] ?? 502, 'the backend failed');
  return parseInt(answer);
}

// `held` lists the backends of which the request holds a connection.
async function run(steps, seed, held) {
  let state = seed;
  for (const step of steps) {
    const backend = Number(step.backend ?? 0);
    if (step.group === 'S') {
      state = await run(step.steps, state, held);
    } else if (step.group === 'P') {
      state = await parallel(step.steps, state, held);
    } else if (step.group === 'H') {
      state = await call(state, 0, backend, TAKE);
      try {
        state = await run(step.steps, state, [...held, backend]);
      } finally {
        state = await call(state, 0, backend, GIVE_BACK);
      }
    } else if (step.micros) {
      state = await call(state, step.micros, backend, held.includes(backend) && HELD, step.block);
    } else {
      const rounds = Number(step.rounds ?? 1);
      state = sliceMs ? await computeInSlices(state, rounds) : compute(state, rounds);
    }
  }
  return state;
}

async function parallel(steps, state, held) {
  const seed = (i) => (state + (i + 1) * 0x9e3779b9) >>> 0 || 1;
  let joined = 0;
  for (const branch of await Promise.allSettled(steps.map((step, i) => run([step], seed(i), held)))) {
    if (branch.reason) throw branch.reason;
    joined = (joined * 31 + branch.value) >>> 0;
  }
  return joined || 1;
}

async function answer({ method, url }) {
  if (method !== 'GET') return [405, ''];
  if (url.length > 16384) return [400, 'the path and query exceed 16384 characters'];
  if (url !== '/work' && !url.startsWith('/work?')) return [404, 'try /work?seed=1&steps=c1'];
  const query = new URLSearchParams(url.slice('/work'.length));
  const seed = /^\d+$/.test(query.get('seed')) ? Number(query.get('seed')) : 0;
  if (seed < 1 || seed > 0xffffffff) return [400, 'give a seed from 1 to 4294967295'];

  try {
    const tokens = query.get('steps')?.match(/[(),]|[^(),]+/g) ?? [];
    const response = { size: 0 };
    const steps = parse(tokens, response, 0);
    if (tokens.length > 0 || response.size > 1e8) return [400, 'a ) too many, or over 100 MB'];
    return [200, String(await run(steps, seed, [])).padEnd(response.size, '\n')];
  } catch (error) {
    if (error instanceof Failure) return error.reply;
    throw error;
  }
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
async function fork() {
  cluster.on('exit', (worker, code, signal) => {
    throw new Error(`a worker ended with ${signal ?? code}`);
  });
  const workers = Array.from({ length: processes }, () => cluster.fork());
  await Promise.all(workers.map((worker) => once(worker, 'message')));
  workers.forEach((worker) => worker.send('listen'));
}

if (!isMainThread) {
  parentPort.on('message', callForLoop);
} else if (cluster.isWorker) {
  process.once('message', listen).send('loaded');
} else {
  process.stdin.on('end', () => process.exit()).resume();
  await (processes === 1 ? listen() : fork());
}
