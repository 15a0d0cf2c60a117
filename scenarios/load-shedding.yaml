name: load-shedding
description: >-
  A queue is said to have to be fair. In lasting overload, first come first served answers nobody in
  time, whereas serving the newest first, or refusing some, keeps goodput near capacity.

# The core serves just under 500 requests a second. It is offered 200 for a second, 750 for four, and
# 200 for two more, and clients wait 0.5 s. In a fair queue the wait grows by half a second each
# second, so only the first 750 requests of the overload are answered in time. The 1,000 that are
# queued at its end then take over three seconds to clear, so goodput is (200 + 750) / 7 s = 136 a
# second. A server that spends its time only on requests that can still be answered gives at most
# (200 + 4 x 500 + 400) / 7 s = 371, less its overhead and the cost of refusing.

server: {cores: 1}

contenders:
  - {name: fifo, model: thread-pool, threads: 4}
  - {name: lifo, model: thread-pool, threads: 4, order: lifo}
  - {name: max-wait, model: thread-pool, threads: 4, max-wait: 200ms}
  - {name: limit, model: reactor, limit: 16}

requests:
  - name: page
    steps: [cpu: 1ms, wait: 2ms, cpu: 1ms]

load:
  phases: [{rate: 200, for: 1s}, {rate: 750, for: 4s}, {rate: 200, for: 2s}]
  timeout: 500ms

expect:
  - claim: A fair queue soon answers nobody in time
    contender: fifo
    metric: throughput_rps
    at-most: 165

  - claim: Serving the newest first keeps goodput near capacity
    contender: lifo
    metric: throughput_rps
    at-least: 325

  - claim: So does dropping what has waited too long
    contender: max-wait
    metric: throughput_rps
    at-least: 325

  - claim: So does a limit on the requests in progress
    contender: limit
    metric: throughput_rps
    at-least: 325
