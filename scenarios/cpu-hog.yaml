name: cpu-hog
description: >-
  One computation of 500 ms is said to stall everyone on an event loop, and cutting it into slices
  to help. It stalls virtual threads just as much, since only platform threads are preempted.

# A hog arrives about once a second, so half of the small requests arrive while one runs. Where
# nothing interrupts it they wait for the rest of it, from 0 to 500 ms evenly, which puts their p90
# at 400 ms. Sliced, they wait for a slice or two. The kernel preempts a platform thread within a
# few of its time slices, which last up to 4 ms each.

server: {cores: 1}

contenders:
  - reactor
  - {name: sliced, model: reactor, slice: 1ms}
  - virtual-threads
  - thread-pool

requests:
  - {name: small, weight: 199, steps: [cpu: 200us]}
  - {name: hog, weight: 1, steps: [cpu: 500ms]}

load:
  rate: 200
  arrivals: constant
  duration: 2s

expect:
  # 400 ms against 2 ms.
  - claim: A long computation stalls the small requests on an event loop, unless it is sliced
    contender: reactor
    request: small
    metric: latency_ms.p90
    over: {contender: sliced}
    at-least: 50

  - claim: With slices of 1 ms they wait for a few slices at most
    contender: sliced
    request: small
    metric: latency_ms.p90
    at-most: 5ms

  - claim: Virtual threads are stalled as long as the event loop is
    contender: virtual-threads
    request: small
    metric: latency_ms.p90
    over: {contender: reactor}
    between: [0.7, 1.4]

  # About 10 ms or less against 400 ms.
  - claim: Platform threads are preempted, so a pool is not stalled
    contender: thread-pool
    request: small
    metric: latency_ms.p90
    over: {contender: reactor}
    at-most: 0.1
