name: message-queue
description: >-
  A broker is said to make blocking code asynchronous. It makes the answer early, but the job takes
  a little longer than before, and overload moves out of sight into the backlog.

# A job holds a worker for 10.2 ms, so four workers do 392 a second. At 200 a second nothing queues.
# Each trip through Redis adds some hundreds of microseconds, and answering on enqueue takes one
# trip. At 600 a second, 208 jobs a second are left over: 312 by the end of the window.
#
# Needs redis-server.

server: {cores: 1}

contenders:
  - {name: direct, model: fork-pool, workers: 4}
  - {name: when-done, model: queue-workers, workers: 4, reply: when-done}
  - {name: on-enqueue, model: queue-workers, workers: 4, reply: on-enqueue}

requests:
  - name: job
    steps: [cpu: 200us, block: 10ms]

load:
  rate: [200, 600]
  arrivals: constant
  duration: 1.5s

expect:
  # Under 1 ms against 10.2 ms.
  - claim: Answering on enqueue takes a small part of the time that the job does
    contender: on-enqueue
    at: {rate: 200}
    metric: latency_ms.p50
    over: {contender: direct}
    at-most: 0.15

  - claim: The job itself is done no sooner
    contender: on-enqueue
    at: {rate: 200}
    metric: jobs.p50_ms
    between: [10ms, 13ms]

  - claim: A caller that needs the result pays a little for the broker
    contender: when-done
    at: {rate: 200}
    metric: latency_ms.p50
    over: {contender: direct}
    between: [1, 1.2]

  - claim: The broker adds no capacity, so overload piles up in it
    contender: on-enqueue
    at: {rate: 600}
    metric: jobs.backlog
    at-least: 250
