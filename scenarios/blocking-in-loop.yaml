name: blocking-in-loop
description: >-
  One blocking call is said to ruin an event loop, and handing it to other threads to mend it.
  Virtual threads need no such care, because their blocking call gives up the carrier.

# A request takes 10.2 ms, so 16 users can be served 1,569 times a second. A loop serves one request
# in the time for which a request holds it:
#
#   reactor           5.2 ms (cpu, block)          192 a second
#   blocking-driver  10.2 ms (cpu, wait, block)     98
#   offloaded         0.2 ms (cpu)               1,569, set by the users
#   virtual-threads   0.2 ms (cpu)               1,569

server: {cores: 1}

contenders:
  - reactor
  - {name: blocking-driver, model: reactor, io: blocking}
  - {name: offloaded, model: reactor, offload: 16}
  - virtual-threads

requests:
  - name: page
    steps: [cpu: 200us, wait: 5ms, block: 5ms]

load:
  users: 16
  duration: 1.5s

expect:
  # 1,569 / 192 = 8.2, less some queueing for the core.
  - claim: Moving one blocking call off the loop multiplies throughput by about eight
    contender: offloaded
    metric: throughput_rps
    over: {contender: reactor}
    between: [6.5, 9]

  # It computes for 0.2 ms of every 5.2.
  - claim: The blocked loop is saturated while its CPU is idle
    contender: reactor
    metric: cpu.idle_pct
    at-least: 88%

  - claim: A driver that always blocks halves the throughput again
    contender: blocking-driver
    metric: throughput_rps
    over: {contender: reactor}
    between: [0.44, 0.58]

  - claim: Virtual threads do as well as offloading, with no change to the code
    contender: virtual-threads
    metric: throughput_rps
    over: {contender: offloaded}
    between: [0.85, 1.18]
