name: open-vs-closed
description: >-
  A closed-loop test is said to hide the tail. Its users stop sending while the server stalls, so a
  stall is recorded once, where real arrivals would have piled up behind it.

# One request in 200 stalls the loop for 200 ms and the others take 1 ms: 2 ms on average. One user
# who thinks for 3 ms therefore sends 200 a second, as the open loop does. That user sees 199 quick
# answers for each slow one. In the open loop a stall and its backlog last 250 ms of each second, so
# a quarter of the requests wait, from 0 to 200 ms evenly, and the p90 is 120 ms.

server: {cores: 1}

contenders: reactor

requests:
  - {name: page, weight: 199, steps: [cpu: 1ms]}
  - {name: stall, weight: 1, steps: [cpu: 200ms]}

load:
  rate: 200
  arrivals: constant
  users: 1
  think: 3ms
  duration: 5s

expect:
  # 120 ms against 1 ms.
  - claim: The open loop shows a p90 that the closed loop hides
    at: {rate: 200}
    metric: latency_ms.p90
    over: {at: {users: 1}}
    at-least: 40

  # One stall more or less in a window moves the closed loop's rate by 4%.
  - claim: Both carry the same throughput
    at: {rate: 200}
    metric: throughput_rps
    over: {at: {users: 1}}
    between: [0.85, 1.2]

  - claim: Their medians agree
    at: {rate: 200}
    metric: latency_ms.p50
    over: {at: {users: 1}}
    between: [0.8, 1.25]
