name: pinning
description: >-
  Virtual threads are said to stall when one of them is pinned to its carrier. On JDK 25, waiting
  under a lock no longer pins; a native call still does.

# Five holders a second each keep the lock for 100 ms, which is half of the time. A bystander never
# asks for the lock. If the holder keeps the only carrier, half of the bystanders wait for the rest
# of its 100 ms, which puts their p90 above 80 ms. Otherwise a bystander takes its own 1 ms.

server: {cores: 1}
vary: {under-lock: [wait, pin]}

contenders: [virtual-threads, thread-pool]

requests:
  - name: bystander
    weight: 39
    steps: [cpu: 1ms]
  - name: holder
    weight: 1
    steps:
      - locked:
          - ${under-lock}: 100ms

load:
  rate: 200
  arrivals: constant
  duration: 1.5s

expect:
  # 80 ms against 1 ms.
  - claim: A native call stalls the other virtual threads, where a wait under a lock does not
    contender: virtual-threads
    at: {under-lock: pin}
    request: bystander
    metric: latency_ms.p90
    over: {at: {under-lock: wait}}
    at-least: 20

  - claim: Another request's wait under a lock does not delay a virtual thread
    contender: virtual-threads
    at: {under-lock: wait}
    request: bystander
    metric: latency_ms.p90
    at-most: 3ms

  - claim: In a pool of platform threads, a native call holds only its own
    contender: thread-pool
    at: {under-lock: pin}
    request: bystander
    metric: latency_ms.p90
    at-most: 3ms
