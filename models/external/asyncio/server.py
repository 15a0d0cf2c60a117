"""Runs steps as coroutines on one asyncio event loop, with the standard library alone."""

import asyncio
import errno
import os
import re
import socket
from collections import deque
from dataclasses import dataclass, field
from http import HTTPStatus
from urllib.parse import parse_qs

STEP = re.compile(r"([cwbr])(\d{1,13})(?:@(\d{1,4}))?|([HPS])(?:@(\d{1,4}))?")
REQUEST_LINE = re.compile(r"(\S+) (\S+) HTTP/1\.[01]\r\n")
FAILURES = {b"BUSY\n": 503, b"LATE\n": 504}
BORROW, HELD, TAKE, GIVE_BACK = range(4)
MASK = 0xFFFFFFFF

BACKEND_HOST, _, BACKEND_PORT = os.environ["BACKEND"].rpartition(":")
BACKEND = (BACKEND_HOST.strip("[]"), int(BACKEND_PORT))
idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []
idle_blocking: list[socket.socket] = []


@dataclass
class Failure(Exception):
    """Ends a request with an error status."""

    status: int


@dataclass
class Step:
    kind: str
    amount: int
    backend: int
    steps: list["Step"] = field(default_factory=list)


async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    """Answers the requests of one connection, in order."""
    try:
        keep_open = True
        while keep_open:
            head = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1")
            try:
                status, body = HTTPStatus.OK, await answer(head)
            except Failure as failure:
                status, body = HTTPStatus(failure.status), b""
            keep_open = status not in (400, 405) and "connection: close" not in head.lower()
            writer.write(
                f"HTTP/1.1 {status.value} {status.phrase}\r\nContent-Length: {len(body)}\r\n"
                f"Connection: {'keep-alive' if keep_open else 'close'}\r\n\r\n".encode() + body
            )
            await writer.drain()
    except (asyncio.IncompleteReadError, asyncio.LimitOverrunError, ConnectionError):
        pass  # The client has left, or its request has no end.
    finally:
        writer.close()


async def answer(head: str) -> bytes:
    line = REQUEST_LINE.match(head)
    if not line:
        raise Failure(400)
    path, _, query = line[2].partition("?")
    if line[1] != "GET" or path != "/work":
        raise Failure(404 if line[1] == "GET" else 405)
    values = parse_qs(query)
    seed = values.get("seed", [""])[0]
    text = values.get("steps", [""])[0]
    tokens = deque(re.findall(r"[(),]|[^(),]+", text))
    steps = parse(tokens, 0)
    size = sum(map(int, re.findall(r"r(\d+)", text)))
    if tokens or size > 10**8 or not re.fullmatch(r"\d{1,10}", seed) or not 0 < int(seed) <= MASK:
        raise Failure(400)
    return str(await run(steps, int(seed), frozenset())).encode().ljust(size, b"\n")


def parse(tokens: deque[str], depth: int) -> list[Step]:
    """Takes the steps of one group from the front of the tokens."""

    def take() -> str:
        return tokens.popleft() if tokens else ""

    steps: list[Step] = []
    while tokens and tokens[0] != ")":
        found = STEP.fullmatch(take()) if not steps or take() == "," else None
        if not found or (found[4] and (depth >= 32 or take() != "(")):
            raise Failure(400)
        if found[1]:
            steps.append(Step(found[1], int(found[2]), int(found[3] or 0)))
            continue
        steps.append(Step(found[4], 0, int(found[5] or 0), parse(tokens, depth + 1)))
        if take() != ")":
            raise Failure(400)
    return steps


async def run(steps: list[Step], state: int, held: frozenset[int]) -> int:
    """`held` has the backends of which the request holds a connection."""
    for step in steps:
        if step.kind in "cr":
            state = compute(state, step.amount if step.kind == "c" else 1)
        elif step.kind in "wb":
            state = await call(step, state, HELD if step.backend in held else BORROW)
        elif step.kind == "S":
            state = await run(step.steps, state, held)
        elif step.kind == "P":
            state = await parallel(step.steps, state, held)
        else:
            state = await call(step, state, TAKE)
            try:
                state = await run(step.steps, state, held | {step.backend})
            finally:
                state = await call(step, state, GIVE_BACK)
    return state


async def parallel(steps: list[Step], state: int, held: frozenset[int]) -> int:
    seeds = ((state + (i + 1) * 0x9E3779B9) & MASK or 1 for i in range(len(steps)))
    branches = (run([step], seed, held) for step, seed in zip(steps, seeds))
    joined = 0
    for result in await asyncio.gather(*branches, return_exceptions=True):
        if isinstance(result, BaseException):
            raise result
        joined = (joined * 31 + result) & MASK
    return joined or 1


def compute(x: int, rounds: int) -> int:
    for _ in range(rounds):
        x ^= (x << 13) & 0xFFFFFFFF
        x ^= x >> 17
        x ^= (x << 5) & 0xFFFFFFFF
    return x


async def call(step: Step, state: int, use: int) -> int:
    where = f" {step.backend} {use}" if use else f" {step.backend}" if step.backend else ""
    line = f"{state} {step.amount}{where}\n".encode()
    try:
        reply = ask_blocking(line) if step.kind == "b" else await ask(line)
    except OSError as error:
        if error.errno in (errno.EMFILE, errno.ENFILE, errno.EADDRNOTAVAIL):
            # A server that carried on without descriptors or ports would give wrong numbers.
            raise SystemExit(error) from error
        reply = b""
    if not reply[:-1].isdigit():
        raise Failure(FAILURES.get(reply, 502))
    return int(reply)


async def ask(line: bytes) -> bytes:
    reader, writer = idle.pop() if idle else await asyncio.open_connection(*BACKEND)
    writer.write(line)
    reply = await reader.readline()
    if reply:
        idle.append((reader, writer))
    else:
        writer.close()
    return reply


def ask_blocking(line: bytes) -> bytes:
    """Stops the whole loop until the answer comes, as a synchronous driver does."""
    connection = idle_blocking.pop() if idle_blocking else socket.create_connection(BACKEND)
    connection.sendall(line)
    with connection.makefile("rb") as lines:
        reply = lines.readline()
    if reply:
        idle_blocking.append(connection)
    return reply


async def main() -> None:
    host, port = os.environ.get("HOST", "127.0.0.1"), int(os.environ["PORT"])
    server = await asyncio.start_server(serve, host, port, backlog=16384)
    await server.serve_forever()


asyncio.run(main())
