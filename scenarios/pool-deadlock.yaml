name: pool-deadlock
description: >-
  A connection pool is said only to need to be busy enough. If a request takes a second connection
  while it holds one, the pool needs one more than there are threads, or a burst deadlocks it.

# Each request holds a connection for 5 ms, and then takes another as well. At 50 requests a second
# the eight connections are nearly idle. A burst of 100 requests in 50 ms puts ten in their first
# 5 ms at once. With eight threads or more, eight of them then hold the whole pool and each waits
# for another's connection, for ever. Seven threads always leave one free, so they serve at least
# 1 / 5 ms = 200 requests a second, and clear the burst within 100 / (200 - 50) = 0.7 s.

server: {cores: 1}
backend: {pool: 8}

contenders:
  - {name: 7-threads, model: thread-pool, threads: 7}
  - {name: 8-threads, model: thread-pool, threads: 8}
  - virtual-threads

requests:
  - name: order
    steps: [cpu: 50us, hold: [wait: 5ms, hold: [wait: 5ms]]]

load:
  phases: [{rate: 50, for: 1.5s}, {rate: 2000, for: 50ms}, {rate: 50, for: 2.45s}]
  timeout: 1s

expect:
  - claim: Without a cap on threads, a burst deadlocks the pool for good
    contender: virtual-threads
    metric: recovery_s
    at-least: 2s

  - claim: As many threads as connections deadlock it too
    contender: 8-threads
    metric: recovery_s
    at-least: 2s

  - claim: With one thread fewer, the server recovers
    contender: 7-threads
    metric: recovery_s
    at-most: 1.5s
