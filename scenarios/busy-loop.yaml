name: busy-loop
description: >-
  A loop that polls without ever blocking is said to burn a core at rest. It does, and all that it
  buys is the time that a sleeping thread takes to wake.

# A sleeping loop is woken once for each of these requests. That takes from 5 to 150 us, depending
# on how deeply the core sleeps, out of a latency of a little over 1 ms.

server: {cores: 1}

contenders:
  - {name: busy, model: reactor, poll: busy}
  - {name: sleeping, model: reactor, poll: epoll}

requests:
  - name: page
    steps: [cpu: 1ms]

load:
  rate: [0, 200]
  arrivals: constant
  duration: 2s

expect:
  - claim: A busy loop leaves its core no idle time, even with nothing to do
    contender: busy
    at: {rate: 0}
    metric: cpu.idle_pct
    at-most: 5%

  # Only the JVM's own timers run.
  - claim: A loop that sleeps costs next to nothing at rest
    contender: sleeping
    at: {rate: 0}
    metric: cpu.overhead_pct
    at-most: 3%

  - claim: Polling takes at most a fifth off the latency of a 1 ms request
    contender: busy
    at: {rate: 200}
    metric: latency_ms.p50
    over: {contender: sleeping}
    between: [0.8, 1.05]
