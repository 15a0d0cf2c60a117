name: process-cost
description: >-
  Processes are said to cost more than threads to keep, to switch between and to start. Here each
  worker is a new JVM, so its memory and start-up are those of a runtime, far above those of fork().

# To keep: a worker JVM holds 15 MB or more, and a thread under 0.1 MB, beside a front of at most
# 150 MB. To switch: a request crosses a socket to its worker and back, which is four more system
# calls and a change of address space. To start: a JVM needs at least 30 ms of the core, so a
# process for each request allows at most 33 a second, where four users could be served 3,900 times.

server: {cores: 1}

contenders:
  - {name: threads, model: thread-pool, threads: 8}
  - {name: processes, model: fork-pool, workers: [2, 8]}
  - {name: process-per-request, model: fork-pool, workers: 4, max-requests: 1}

requests:
  - name: page
    steps: [cpu: 20us, wait: 1ms]

load:
  users: 4
  duration: 1.5s

expect:
  # (150 + 8 x 15) / 150 = 1.8 at the least.
  - claim: Eight processes take far more memory than eight threads
    contender: processes
    at: {workers: 8}
    metric: memory_mb
    over: {contender: threads}
    at-least: 1.8

  # (150 + 8 x 15) / (150 + 2 x 15) = 1.5, and 4 if the front took nothing.
  - claim: Memory grows with the number of workers
    contender: processes
    at: {workers: 8}
    metric: memory_mb
    over: {at: {workers: 2}}
    between: [1.5, 4]

  # 10 us or more on top of at most 90. Two workers are surest to have compiled their code.
  - claim: A request costs more CPU in a process than on a thread
    contender: processes
    at: {workers: 2}
    metric: cpu.per_request_us
    over: {contender: threads}
    at-least: 1.1

  # 33 / 3,900 is under 1%.
  - claim: Starting a process for each request costs nearly all of the throughput
    contender: process-per-request
    metric: throughput_rps
    over: {contender: processes, at: {workers: 8}}
    at-most: 0.02
