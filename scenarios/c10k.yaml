name: c10k
description: >-
  Async is said to pay off with many connections rather than with many requests, and poll to slow
  down with their number where epoll does not. Threads that wait on idle connections cost memory,
  but no time.

# Ten thousand connections stay silent while a few others carry a light load. A platform thread
# holds 25 kB or more, so 250 MB for all, beside a server of under 200 MB; asleep, it takes no CPU.
# poll hands the kernel every socket on every call: at 30 ns or more each, that is 300 us on top of
# a request's 200 us and its overhead. epoll returns only the sockets that are ready.

server: {cores: 1}

contenders:
  - {name: epoll, model: reactor, poll: epoll}
  - {name: poll, model: reactor, poll: poll}
  - thread-per-connection
  - virtual-threads

requests:
  - name: page
    steps: [cpu: 200us]

load:
  idle-connections: 10000
  rate: 100
  arrivals: constant
  duration: 1.5s

expect:
  - claim: A thread for each idle connection takes more than twice the memory of an event loop
    contender: thread-per-connection
    metric: memory_mb
    over: {contender: epoll}
    at-least: 2

  # Each wakes one thread for a request.
  - claim: Its requests are about as quick all the same
    contender: thread-per-connection
    metric: latency_ms.p50
    over: {contender: epoll}
    between: [0.6, 1.6]

  - claim: With poll, every request pays for all the idle connections
    contender: poll
    metric: cpu.per_request_us
    over: {contender: epoll}
    at-least: 2

  # One carrier, the pollers and the JVM's own threads.
  - claim: Virtual threads hold the connections on a few dozen platform threads
    contender: virtual-threads
    metric: threads
    at-most: 60
