name: thread-locals
description: >-
  Per-thread caches are said to carry over to virtual threads. With a new thread for each request, as
  in Tomcat, every request fills the cache again.

# Each request looks a value up in a table that its thread builds on first use, in half a million
# rounds of the cpu step: up to a millisecond. A pool's threads build it once. A request otherwise
# takes some tens of microseconds, so a thread for each request costs at least ten times the CPU.

server: {cores: 1}

contenders:
  - {name: pool, model: thread-pool, threads: 8}
  - {name: per-request, model: virtual-threads, per: request}
  - {name: per-connection, model: virtual-threads, per: connection}

requests:
  - name: look-up
    steps: [call: cbench.models.calls.PerThreadCache]

load: {users: 8, duration: 1.5s}

expect:
  - claim: A virtual thread for each request fills the cache every time
    contender: per-request
    metric: cpu.per_request_us
    over: {contender: pool}
    at-least: 10

  - claim: The cause is the thread's short life, since one for each connection costs about what a pool does
    contender: per-connection
    metric: cpu.per_request_us
    over: {contender: pool}
    at-most: 2
