# A made-up shop. reports/example has the results of running it.
name: checkout
description: Which model serves the shop within 150 ms at p99, and on how many cores?
server: {cores: 1}
backend: {connections: 10} # the database's pool
backends:
  pay: {} # the payment provider
contenders:
  - {name: pool, model: thread-pool, threads: [8, 64]}
  - virtual-threads
requests:
  - name: browse
    weight: 90
    steps: [cpu: 0.6ms, wait: {lognormal: {p50: 3ms, p99: 15ms}}, cpu: 0.4ms]
  - name: order
    weight: 10
    steps:
      - cpu: 1ms
      - wait: 5ms
      - wait: {backend: pay, for: {uniform: [60ms, 100ms]}}
      - cpu: 1ms
capacity: {p99: 150ms, wanted: 2000}
