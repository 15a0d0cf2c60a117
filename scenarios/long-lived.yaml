name: long-lived
description: >-
  Async is said to be for long-lived connections, such as WebSockets. A platform thread for each does
  cost several times the memory, but it keeps up, and virtual threads cost much less.

# Ten thousand connections each carry a message a second. A platform thread holds 25 kB or more, so
# 250 MB for all, beside a server of under 200 MB. A virtual thread holds a few kB. A message takes
# 10 us of work and some tens in the kernel, so every model has room on the core, and answers in well
# under a millisecond or two.
#
# The likeness to WebSockets ends here: the client always speaks first, and each message is an HTTP
# request. Nothing is pushed, and nothing is broadcast to many connections at once.

server: {cores: 1}

contenders: [reactor, virtual-threads, thread-per-connection]

requests:
  - name: message
    steps: [cpu: 10us]

load:
  users: 10000
  think: {uniform: [500ms, 1500ms]}
  duration: 2s

expect:
  - claim: A platform thread for each connection takes more than twice the memory of an event loop
    contender: thread-per-connection
    metric: memory_mb
    over: {contender: reactor}
    at-least: 2

  - claim: Virtual threads take much less than platform threads
    contender: virtual-threads
    metric: memory_mb
    over: {contender: thread-per-connection}
    at-most: 0.6

  - claim: Ten thousand platform threads still keep up with the messages
    contender: thread-per-connection
    metric: throughput_rps
    over: {contender: reactor}
    between: [0.95, 1.05]

  - claim: They answer the usual message within two milliseconds
    contender: thread-per-connection
    metric: latency_ms.p50
    at-most: 2ms
