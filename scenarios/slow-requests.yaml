name: slow-requests
description: >-
  A few slow requests are said to take every thread, so that fast ones starve. They do in a pool
  with fewer threads than there are slow requests in progress, and in no other.

# Twenty slow requests a second, of half a second each, need ten threads (Little's law). Eight
# threads let in 80 requests every 500 ms, but those arrive in 400 ms, so each such group queues
# 100 ms longer than the one before: 200 ms in the middle of the window. With 32 threads, or with
# none held during a wait, a fast request takes its own 1 ms.

server: {cores: 1}

contenders:
  - {name: small-pool, model: thread-pool, threads: 8}
  - {name: large-pool, model: thread-pool, threads: 32}
  - reactor

requests:
  - {name: fast, weight: 90, steps: [cpu: 1ms]}
  - {name: slow, weight: 10, steps: [wait: 500ms]}

load:
  rate: 200
  arrivals: constant
  duration: 2s

expect:
  # About 200 ms against 1 ms.
  - claim: Fast requests starve in a pool that slow ones have filled
    contender: small-pool
    request: fast
    metric: latency_ms.p50
    over: {contender: reactor}
    at-least: 50

  - claim: A pool with threads to spare serves them about as quickly as an event loop
    contender: large-pool
    request: fast
    metric: latency_ms.p50
    over: {contender: reactor}
    between: [0.75, 1.35]

  # Arrivals are 5 ms apart, so none finds the loop at work.
  - claim: On an event loop, slow waits do not delay fast requests
    contender: reactor
    request: fast
    metric: latency_ms.p90
    at-most: 2ms

  - claim: The event loop does not make the slow requests any quicker
    contender: reactor
    request: slow
    metric: latency_ms.mean
    over: {contender: large-pool}
    between: [0.97, 1.03]
