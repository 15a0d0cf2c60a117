name: concurrency-is-not-parallelism
description: >-
  Coroutines take turns, so two computations last twice as long as one; threads and processes run
  them at once. For waits that is only half true, as a coroutine overlaps any wait that it can
  yield on.

# Two users each ask for 25 ms of one step: 40 requests a second in turn, 80 at once.
#
#                   cpu   block
#   one-loop         40      40   a blocking call holds the loop
#   one-carrier      40      80   the JVM turns a blocking socket call into a yield
#   two-runtimes     80      80
#   two-processes    80      80
#
# Computing at once takes two cores. On a machine that has only two, the server shares them with the
# harness, which has little to do at these rates.

server: {cores: 2}
vary: {step: [cpu, block]}

contenders:
  - {name: one-loop, model: reactor, loops: 1}
  - {name: one-carrier, model: virtual-threads, carriers: 1}
  - {name: two-runtimes, model: parallel-runtime, runtimes: 2}
  - {name: two-processes, model: fork-pool, workers: 2}

requests:
  - name: task
    steps:
      - ${step}: 25ms

load:
  users: 2
  duration: 1s

expect:
  - claim: Two processes compute twice as much as two coroutines on one loop
    contender: two-processes
    at: {step: cpu}
    metric: throughput_rps
    over: {contender: one-loop}
    between: [1.5, 2.3]
  - claim: So do two threads
    contender: two-runtimes
    at: {step: cpu}
    metric: throughput_rps
    over: {contender: one-loop}
    between: [1.5, 2.3]
  - claim: Two virtual threads on one carrier compute no more than the loop
    contender: one-carrier
    at: {step: cpu}
    metric: throughput_rps
    over: {contender: one-loop}
    between: [0.85, 1.15]

  - claim: Two threads overlap blocking calls, which a loop makes in turn
    contender: two-runtimes
    at: {step: block}
    metric: throughput_rps
    over: {contender: one-loop}
    between: [1.7, 2.3]
  - claim: Two virtual threads overlap them on one carrier
    contender: one-carrier
    at: {step: block}
    metric: throughput_rps
    over: {contender: one-loop}
    between: [1.7, 2.3]
