name: connection-pool
description: >-
  A database connection serves one call at a time, even for coroutines, so a small connection pool
  sets the limit whatever the model.

# Four connections and a call of 10 ms allow 400 requests a second. Every other limit is well above
# that: 792 for eight workers, 3,168 for the users, 10,000 for the core.

server: {cores: 1}
backend: {connections: 4}

contenders:
  - reactor
  - thread-pool
  - virtual-threads
  - {model: fork-pool, workers: 8}

requests:
  - name: page
    steps: [cpu: 100us, wait: 10ms]

load:
  users: 32
  duration: 1.5s

expect:
  - claim: Behind four connections an event loop serves no more than blocking threads
    contender: reactor
    metric: throughput_rps
    over: {contender: thread-pool}
    between: [0.95, 1.05]
  - claim: Nor do virtual threads
    contender: virtual-threads
    metric: throughput_rps
    over: {contender: thread-pool}
    between: [0.95, 1.05]
  - claim: Nor do worker processes
    contender: fork-pool
    metric: throughput_rps
    over: {contender: thread-pool}
    between: [0.95, 1.05]

  - claim: The rate is the connections divided by the wait
    contender: thread-pool
    metric: throughput_rps
    between: [370, 410]
