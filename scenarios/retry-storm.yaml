name: retry-storm
description: >-
  A server is said to recover when the fault ends. If its clients retry once, it does so only below
  half of its capacity, unless the retries have a budget or the server drops stale requests.

# A request takes 10.2 ms, so six threads serve 588 a second and four serve 392. The load of 240 is
# 41% of the first and 61% of the second. A stall of 0.8 s queues about 310 attempts, which is more
# than the timeout's worth. From then on every attempt times out and is made again, so 480 arrive a
# second. Six threads still gain 108 a second, get below the timeout in 1.3 s, and clear the rest in
# 0.5 s. Four threads fall further behind for ever: a metastable failure (Bronson et al., HotOS
# 2021).
#
# With a budget of 10%, 264 arrive a second, and four threads clear about 230 in 1.8 s. With max-wait
# they throw the stale queue away as soon as the stall ends.

server: {cores: 1}
vary: {budget: [100%, 10%]}
backend: {stall: {at: 1s, for: 800ms}}

contenders:
  - {name: 41%-loaded, model: thread-pool, threads: 6}
  - {name: 61%-loaded, model: thread-pool, threads: 4}
  - {name: 61%-with-max-wait, model: thread-pool, threads: 4, max-wait: 150ms}

requests:
  - name: page
    steps: [cpu: 200us, wait: 10ms]

load:
  rate: 240
  arrivals: constant
  duration: 5.5s
  timeout: 300ms
  retries: {max: 1, budget: "${budget}"}

expect:
  - claim: Above half of its capacity, the server does not recover from a short stall
    contender: 61%-loaded
    at: {budget: 100%}
    metric: recovery_s
    at-least: 3.5s

  - claim: Below half, it does
    contender: 41%-loaded
    at: {budget: 100%}
    metric: recovery_s
    at-most: 3s

  - claim: A retry budget lets it recover above half too
    contender: 61%-loaded
    at: {budget: 10%}
    metric: recovery_s
    at-most: 3s

  - claim: So does dropping the requests that have waited too long, and sooner
    contender: 61%-with-max-wait
    at: {budget: 100%}
    metric: recovery_s
    at-most: 1s
