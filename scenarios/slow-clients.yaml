name: slow-clients
description: >-
  Async is said to be for slow connections. A thread that writes the response is indeed held while
  the client reads, but a virtual thread or a front that buffers does as well as an event loop.

# A client reads 500 kB at 1 MB/s, which takes 0.5 s, so 32 users get at most 64 responses a second.
# Tomcat's thread is held until all but what the sockets hold has been read, and they hold less than
# 128 kB: from 0.37 to 0.5 s, so eight threads give 16 to 22 a second. thread-pool's eight threads
# hand their response to a poller, as a server behind nginx does, and are free at once.

server: {cores: 1}

contenders:
  - {name: writing-threads, model: tomcat, threads: 8}
  - {name: buffering-front, model: thread-pool, threads: 8}
  - reactor
  - virtual-threads

requests:
  - name: download
    read-rate: 1MB/s
    steps: [cpu: 100us, respond: 500kB]

load: {users: 32, duration: 3s, warmup: 1s}

expect:
  - claim: Threads that write are held by slow clients, and serve about a quarter of what a loop does
    contender: writing-threads
    metric: throughput_rps
    over: {contender: reactor}
    between: [0.22, 0.38]

  - claim: The same number of threads behind a front that buffers keep up with the loop
    contender: buffering-front
    metric: throughput_rps
    over: {contender: reactor}
    between: [0.93, 1.07]

  - claim: So do virtual threads
    contender: virtual-threads
    metric: throughput_rps
    over: {contender: reactor}
    between: [0.93, 1.07]
