name: wait-ratio
description: >-
  Async is said to win more as waits grow. It wins nothing until the waits use up the pool's
  threads; from there a pool serves its threads divided by the time that each is held.

# The core allows 2,000 requests a second, 150 users allow 150 / (wait + 0.5 ms), and 50 threads a
# third of that. The threads become the lowest limit at a wait of 24.5 ms.
#
#   wait     pool   reactor
#   0ms     2,000     2,000
#   10ms    2,000     2,000
#   100ms     498     1,493
#   1s         50       150

server: {cores: 1}
vary: {wait: [0ms, 10ms, 100ms, 1s]}

contenders:
  - {model: thread-pool, threads: 50}
  - reactor

requests:
  - name: page
    steps: [cpu: 500us, wait: "${wait}"]

load:
  users: 150
  duration: 1s

expect:
  - claim: With its threads used up, a pool serves a tenth as much when the wait grows tenfold
    contender: thread-pool
    at: {wait: 1s}
    metric: throughput_rps
    over: {at: {wait: 100ms}}
    between: [0.08, 0.125]

  # 150 users against 50 threads.
  - claim: At a wait of 100 ms the reactor serves three times as much as the pool
    contender: reactor
    at: {wait: 100ms}
    metric: throughput_rps
    over: {contender: thread-pool}
    between: [2.4, 3.4]
  - claim: The pool then runs at the limit that its threads set
    contender: thread-pool
    at: {wait: 100ms}
    metric: share_of_limit
    at-least: 90%

  # Both fill the core. Overheads of 20 to 70 us on 500 differ by at most a tenth.
  - claim: At a wait of 10 ms the two are about level
    contender: reactor
    at: {wait: 10ms}
    metric: throughput_rps
    over: {contender: thread-pool}
    between: [0.85, 1.25]
