name: baseline
description: >-
  Blocking threads are said to leave half of the CPU idle on a request of 1 ms CPU, 2 ms wait and
  1 ms CPU, while an event loop uses all of it at slightly higher latency. That is true only of a
  pool with too few threads.

# A request needs 2 ms of CPU, so no model serves more than 500 a second on each core. A blocking
# thread is held for all 4 ms: alone on its core it serves 250 a second and idles half the time.
# A second thread can compute while the first waits, and so can a loop or another process.

rounds: 2
tie-break: true # a third round for the contenders that are too close to call

contenders:
  - {name: blocking-per-core, model: thread-pool, threads: 1/core}
  - thread-pool
  - reactor
  - virtual-threads
  - fork-pool
  - parallel-runtime

requests:
  - name: page
    steps: [cpu: 1ms, wait: 2ms, cpu: 1ms]

load:
  rate: [0, 20%, 80%] # at rest, light, and more than one blocking thread per core can serve
  users: 32/core # saturated
  arrivals: constant
  duration: 1s

expect:
  # It computes for 2 ms of every 4. Overhead lowers the idle share, and slow wake-ups raise it.
  - claim: One blocking thread per core leaves about half of the CPU idle
    contender: blocking-per-core
    at: {users: 32/core}
    metric: cpu.idle_pct
    between: [40%, 60%]

  # 500 against 250 a second.
  - claim: An event loop serves about twice as much as one blocking thread per core
    contender: reactor
    at: {users: 32/core}
    metric: throughput_rps
    over: {contender: blocking-per-core}
    between: [1.7, 2.4]

  # With four or more requests in progress on each core, one of them is nearly always ready to run.
  - claim: An event loop keeps the CPU busy
    contender: reactor
    at: {users: 32/core}
    metric: cpu.idle_pct
    at-most: 15%
  - claim: So does a pool with enough blocking threads
    contender: thread-pool
    at: {users: 32/core}
    metric: cpu.idle_pct
    at-most: 15%
  - claim: So do virtual threads
    contender: virtual-threads
    at: {users: 32/core}
    metric: cpu.idle_pct
    at-most: 15%
  - claim: So do four worker processes per core
    contender: fork-pool
    at: {users: 32/core}
    metric: cpu.idle_pct
    at-most: 15%
  - claim: So do four share-nothing runtimes per core
    contender: parallel-runtime
    at: {users: 32/core}
    metric: cpu.idle_pct
    at-most: 15%

  # Nothing queues at 20%, so both take 4 ms and some tens of microseconds.
  - claim: Under light load an event loop answers about as quickly as a blocking thread
    contender: reactor
    at: {rate: 20%}
    metric: latency_ms.p50
    over: {contender: blocking-per-core}
    between: [0.8, 1.25]
