name: transactions
description: >-
  Virtual threads or WebFlux are said to fix a slow service. They don't if it holds a database
  connection across a remote call: every model then serves the pool divided by the time held.

# A request makes a query of 2 ms, a remote call of 40 ms and another query. If it holds its
# connection throughout, eight connections allow 8 / 44 ms = 182 requests a second, whatever runs
# them. If it holds nothing, a connection is busy for only 4 ms a request, the pool allows 2,000, and
# the 64 users set the limit at 64 / 44 ms = 1,450, which is eight times as much.

server: {cores: 1}
rounds: 2 # WebFlux takes half a minute to warm up
vary: {held: [database, nothing]}
backends:
  database: {pool: 8}
  payments: {}
  nothing: {}

contenders: [thread-pool, virtual-threads, spring-webflux]

requests:
  - name: order
    steps:
      - cpu: 50us
      - hold:
          backend: ${held}
          steps:
            - wait: {backend: database, for: 2ms}
            - wait: {backend: payments, for: 40ms}
            - wait: {backend: database, for: 2ms}

load: {users: 64, duration: 1s}

expect:
  - claim: With the connection held, virtual threads serve no more than a pool of threads
    contender: virtual-threads
    at: {held: database}
    metric: throughput_rps
    over: {contender: thread-pool}
    between: [0.95, 1.05]

  - claim: Nor does WebFlux
    contender: spring-webflux
    at: {held: database}
    metric: throughput_rps
    over: {contender: thread-pool}
    at-most: 1.05

  - claim: The rate is the pool divided by the time held
    contender: thread-pool
    at: {held: database}
    metric: share_of_limit
    at-least: 97%

  - claim: Releasing the connection before the remote call multiplies it, on plain threads too
    contender: thread-pool
    at: {held: nothing}
    metric: throughput_rps
    over: {at: {held: database}}
    at-least: 6
