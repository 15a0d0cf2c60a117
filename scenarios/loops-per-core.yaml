name: loops-per-core
description: >-
  More event loops than cores are said to gain nothing. A loop that never blocks already fills its
  core, so the others can only take turns with it.

# 1 ms of CPU a request allows 1,000 a second on the core, however many threads share it. Each
# further loop adds context switches of some microseconds each, a few percent in all.

server: {cores: 1}

contenders:
  - {model: reactor, loops: [1, 2, 4, 16]}

requests:
  - name: page
    steps: [cpu: 500us, wait: 1ms, cpu: 500us]

load:
  users: 32
  duration: 1.5s

expect:
  - claim: Sixteen loops on a core serve no more than one, and not much less
    at: {loops: 16}
    metric: throughput_rps
    over: {at: {loops: 1}}
    between: [0.85, 1.05]
  - claim: A second loop gains nothing either
    at: {loops: 2}
    metric: throughput_rps
    over: {at: {loops: 1}}
    between: [0.9, 1.05]

  # Overhead of 70 us on 1 ms would leave 93%.
  - claim: One loop already reaches the limit of its core
    at: {loops: 1}
    metric: share_of_limit
    at-least: 90%
