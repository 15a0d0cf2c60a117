name: runtimes
description: >-
  The Java models are said to stand for Node, asyncio, Go and PHP's fibers. They do, except that Go
  preempts a long computation and a virtual thread does not.

# A page takes 2 ms of CPU in every language, so a core allows 500 a second on whatever overlaps the
# waits. A runtime's own cost for a request is at most a few hundred microseconds, which leaves each
# within 15% of its stand-in.
#
# With the hog, one request in 100 computes for 300 ms, so at 100 a second three pages in ten arrive
# while it runs. Where nothing interrupts it they wait for the rest of it, and their p90 is over
# 200 ms. Go preempts a goroutine after 10 ms, and a page needs the core twice, so there it waits for
# a few such slices. In Node, setImmediate lets the loop look at its sockets between two slices, and
# process.nextTick does not.

server: {cores: 1}
rounds: 2 # each has sixteen trials
vary: {hog: [0ms, 300ms]}

contenders:
  - reactor # stands for Node and asyncio
  - node
  - asyncio
  - virtual-threads # stands for Go and PHP's fibers
  - go
  - php-fibers
  - {name: node-immediate, model: node, slice: 1ms}
  - {name: node-next-tick, model: node, slice: 1ms, yield: next-tick}

requests:
  - {name: page, weight: 99, steps: [cpu: 1ms, wait: 2ms, cpu: 1ms]}
  - {name: hog, weight: 1, steps: [cpu: "${hog}"]}

load:
  rate: 100
  users: 16
  arrivals: constant
  duration: 1.1s
  warmup: 0.7s

expect:
  # Some 30 ms against over 200.
  - claim: Go lets pages past a long computation, and virtual threads do not
    contender: go
    at: {hog: 300ms, rate: 100}
    request: page
    metric: latency_ms.p90
    over: {contender: virtual-threads}
    at-most: 0.4

  - claim: Node serves as many pages as the reactor
    contender: node
    at: {hog: 0ms, users: 16}
    metric: throughput_rps
    over: {contender: reactor}
    between: [0.85, 1.15]

  - claim: asyncio serves as many pages as the reactor
    contender: asyncio
    at: {hog: 0ms, users: 16}
    metric: throughput_rps
    over: {contender: reactor}
    between: [0.85, 1.15]

  - claim: Go serves as many pages as virtual threads
    contender: go
    at: {hog: 0ms, users: 16}
    metric: throughput_rps
    over: {contender: virtual-threads}
    between: [0.85, 1.15]

  - claim: PHP with fibers serves as many pages as virtual threads
    contender: php-fibers
    at: {hog: 0ms, users: 16}
    metric: throughput_rps
    over: {contender: virtual-threads}
    between: [0.85, 1.15]

  - claim: A long computation stalls Node as it does the reactor
    contender: node
    at: {hog: 300ms, rate: 100}
    request: page
    metric: latency_ms.p90
    over: {contender: reactor}
    between: [0.7, 1.4]

  - claim: It stalls asyncio as it does the reactor
    contender: asyncio
    at: {hog: 300ms, rate: 100}
    request: page
    metric: latency_ms.p90
    over: {contender: reactor}
    between: [0.7, 1.4]

  - claim: It stalls PHP's fibers as it does virtual threads
    contender: php-fibers
    at: {hog: 300ms, rate: 100}
    request: page
    metric: latency_ms.p90
    over: {contender: virtual-threads}
    between: [0.7, 1.4]

  - claim: In Node, slicing it with setImmediate helps
    contender: node-immediate
    at: {hog: 300ms, rate: 100}
    request: page
    metric: latency_ms.p90
    over: {contender: node}
    at-most: 0.2

  - claim: Slicing it with process.nextTick does not
    contender: node-next-tick
    at: {hog: 300ms, rate: 100}
    request: page
    metric: latency_ms.p90
    over: {contender: node}
    between: [0.7, 1.4]
