name: shared-nothing
description: >-
  With a queue for each worker, quick requests are said to get stuck behind slow ones, and with one
  shared queue they are not. Separate queues suffer only if requests are dealt out blindly.

# Ten slow requests a second keep one of the four workers busy, and the quick ones keep another.
# Dealt in turn, a worker gets a request every 20 ms, so those behind a slow one wait 80, 65, 50,
# 35, 20 and 5 ms. Each of these is a nineteenth of the quick requests, which puts their p90 near 70
# ms. Otherwise a worker is always free, and a quick request takes its 5 ms.

server: {cores: 1}

contenders:
  - {name: round-robin, model: parallel-runtime, runtimes: 4, dispatch: round-robin}
  - {name: least-busy, model: parallel-runtime, runtimes: 4, dispatch: least-busy}
  - {name: shared-queue, model: thread-pool, threads: 4}

requests:
  - {name: quick, weight: 95, steps: [wait: 5ms]}
  - {name: slow, weight: 5, steps: [wait: 100ms]}

load:
  rate: 200
  arrivals: constant
  duration: 2s

expect:
  # 70 ms against 5 ms.
  - claim: Dealt in turn to separate queues, quick requests wait behind slow ones
    contender: round-robin
    request: quick
    metric: latency_ms.p90
    over: {contender: shared-queue}
    at-least: 6

  - claim: With one shared queue they do not
    contender: shared-queue
    request: quick
    metric: latency_ms.p90
    at-most: 7ms

  - claim: Separate queues do as well if each request goes to the least busy
    contender: least-busy
    request: quick
    metric: latency_ms.p90
    over: {contender: shared-queue}
    between: [0.8, 1.25]
