name: back-pressure
description: >-
  Without a bound on its queue, an overloaded server is said to grow in latency and memory without
  end. Latency grows at once; memory only slowly, while a waiting request holds just its connection.

# The core serves 500 requests a second and is offered 750. Unbounded, the queue grows by 250 a
# second, so a request that arrives after t seconds waits t / 2: the median is a quarter of the
# window. With 16 places and 2 threads, a request that gets in takes at most 18 x 2 = 36 ms, and one
# in three is refused.

server: {cores: 1}
vary: {window: [1s, 3s]}

contenders:
  - {name: unbounded, model: thread-pool, threads: 2}
  - {name: bounded, model: thread-pool, threads: 2, queue: 16}

requests:
  - name: page
    steps: [cpu: 2ms]

load:
  rate: 150%
  arrivals: constant
  duration: ${window}

expect:
  # 750 ms against 250 ms. A quarter of a second of overload before the window would make it 2.3.
  - claim: With no bound on the queue, latency keeps growing for as long as the overload lasts
    contender: unbounded
    at: {window: 3s}
    metric: latency_ms.p50
    over: {at: {window: 1s}}
    between: [2, 3.5]

  - claim: A bounded queue holds latency to the time that it takes to empty
    contender: bounded
    at: {window: 3s}
    metric: latency_ms.p50
    at-most: 45ms

  # A third, and a little more for the overhead.
  - claim: It does so by refusing the excess
    contender: bounded
    at: {window: 3s}
    metric: failed_pct
    between: [30%, 42%]

  - claim: Refusing costs no throughput
    contender: bounded
    at: {window: 3s}
    metric: throughput_rps
    over: {contender: unbounded}
    between: [0.9, 1.1]

  # 750 waiting requests at well under 40 kB each.
  - claim: Seconds of overload cost little memory
    contender: unbounded
    at: {window: 3s}
    metric: memory_growth_mb
    at-most: 30MB
