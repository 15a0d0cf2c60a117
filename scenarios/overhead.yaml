name: overhead
description: >-
  An event loop is said to be the cheapest way to serve a request. With no work at all, what is left
  is each model's own cost, and every hand-off to another thread or process adds to it.

# A loop wakes, reads and writes: three system calls, 5 to 50 us with the wake-up. A pool does the
# same and also wakes a second thread, for two more calls and two context switches. A worker process
# takes four more calls on a socket, two switches of address space and a second parse.
#
# The claims are judged at a fixed rate, since with 64 users the generator can be the limit.

server: {cores: 1}

contenders: [reactor, virtual-threads, thread-pool, parallel-runtime, fork-pool]

requests:
  - name: empty
    steps: []

load:
  rate: 5000
  arrivals: constant
  users: 64
  duration: 1s

expect:
  - claim: Handing a request to a process costs clearly more CPU than serving it on the loop
    contender: fork-pool
    at: {rate: 5000}
    metric: cpu.per_request_us
    over: {contender: reactor}
    at-least: 1.25

  - claim: Handing it to a thread costs more too
    contender: thread-pool
    at: {rate: 5000}
    metric: cpu.per_request_us
    over: {contender: reactor}
    at-least: 1.1

  - claim: The loop costs tens of microseconds a request at most
    contender: reactor
    at: {rate: 5000}
    metric: cpu.per_request_us
    at-most: 70us

  - claim: Even a process costs little beside a millisecond of real work
    contender: fork-pool
    at: {rate: 5000}
    metric: cpu.per_request_us
    at-most: 150us
