name: batch-barrier
description: >-
  Five worker processes finish uneven jobs sooner than one, but waiting for a whole batch before
  starting the next gives part of the gain back.

# A job takes from 30 to 60 ms, 45 on average, so one worker does 22 a second and five do 111. A
# batch lasts as long as the longest of its five jobs, on average 30 + 30 x 5/6 = 55 ms, which
# allows 91 a second. Ten users keep a full batch waiting.

server: {cores: 1}

contenders:
  - {name: one-worker, model: fork-pool, workers: 1}
  - {name: sliding, model: fork-pool, workers: 5, refill: sliding}
  - {name: batch, model: fork-pool, workers: 5, refill: batch}

requests:
  - name: job
    steps: [wait: {uniform: [30ms, 60ms]}]

load:
  users: 10
  duration: 3s

expect:
  # 45 / 55 = 0.82.
  - claim: Waiting for the whole batch costs nearly a fifth of the throughput
    contender: batch
    metric: throughput_rps
    over: {contender: sliding}
    between: [0.75, 0.89]

  # One worker draws only 67 jobs in a round, so their mean varies by about 2.4%.
  - claim: Five workers that refill at once do five times the work of one
    contender: sliding
    metric: throughput_rps
    over: {contender: one-worker}
    between: [4.3, 5.7]
