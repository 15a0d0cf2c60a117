name: chained-queries
description: >-
  Three queries that depend on each other take as long under any model, async or not. Only
  independent queries can overlap, and threads can overlap them too.

# Three waits of 10 ms take 30 ms in a row and 10 ms side by side. The load keeps two requests in
# progress on average, so nothing queues, and overhead adds well under 1 ms.

server: {cores: 1}

contenders: [reactor, thread-pool, virtual-threads, fork-pool]

requests:
  - name: chained
    steps: [wait: 10ms, wait: 10ms, wait: 10ms]
  - name: overlapped
    steps:
      - parallel: [wait: 10ms, wait: 10ms, wait: 10ms]

load:
  rate: 100
  arrivals: constant
  duration: 1s

expect:
  - claim: Even on an event loop, dependent queries take three times as long as independent ones
    contender: reactor
    request: chained
    metric: latency_ms.p50
    over: {request: overlapped}
    between: [2.7, 3.1]

  - claim: The chain takes as long on blocking threads as on the event loop
    contender: thread-pool
    request: chained
    metric: latency_ms.p50
    over: {contender: reactor}
    between: [0.95, 1.05]
  - claim: It takes as long on virtual threads
    contender: virtual-threads
    request: chained
    metric: latency_ms.p50
    over: {contender: reactor}
    between: [0.95, 1.05]
  - claim: It takes as long in worker processes
    contender: fork-pool
    request: chained
    metric: latency_ms.p50
    over: {contender: reactor}
    between: [0.95, 1.05]

  - claim: Blocking threads overlap independent queries too
    contender: thread-pool
    request: overlapped
    metric: latency_ms.p50
    at-most: 12ms
