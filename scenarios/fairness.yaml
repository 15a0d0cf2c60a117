name: fairness
description: >-
  Virtual threads are said to be scheduled like threads. Platform threads share a core and finish
  together, whereas virtual threads run in turn, which nearly halves the mean latency of a burst.

# Eight tasks of 100 ms arrive at once on one core. The kernel gives each thread a share, so all end
# at about 800 ms. Nothing preempts a virtual thread, so they end at 100, 200 and so on up to 800 ms.
# Their mean is 450 ms, which is 9/16 = 0.56 of the other. The last ends at the same time.

server: {cores: 1}

contenders: [thread-per-connection, virtual-threads]

requests:
  - name: task
    steps: [cpu: 100ms]

load:
  phases: [{rate: 8000, for: 1ms}, {rate: 0, for: 999ms}, {rate: 8000, for: 1ms}, {rate: 0, for: 999ms}]
  arrivals: constant
  connections: 8

expect:
  - claim: Virtual threads finish in turn, at 9/16 of the mean latency of platform threads
    contender: virtual-threads
    metric: latency_ms.mean
    over: {contender: thread-per-connection}
    between: [0.52, 0.62]

  - claim: The last task ends no sooner
    contender: virtual-threads
    metric: latency_ms.max
    over: {contender: thread-per-connection}
    between: [0.95, 1.05]
