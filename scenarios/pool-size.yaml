name: pool-size
description: >-
  Too few threads leave the CPU idle, and too many are said to drown it in context switches. The
  first is true. Surplus threads cost memory, but a request makes no more switches for their being
  there.

# A request holds its thread for 1.2 ms and the core for 0.2 ms, so n threads serve n / 1.2 ms until
# the core is full at 5,000 a second, which takes six threads. Overhead of up to 70 us a request
# lowers that ceiling to 3,700. There are as many users as threads, so every thread is in use.

server: {cores: 1}
vary: {threads: [1, 4, 16, 256, 4000]}

contenders:
  - {model: thread-pool, threads: "${threads}"}

requests:
  - name: page
    steps: [cpu: 100us, wait: 1ms, cpu: 100us]

load:
  users: ${threads}
  duration: 1.5s

expect:
  # 1,200 / 200 = 6 with no overhead, and 1,270 / 270 = 4.7 with much. Slow wake-ups add to it.
  - claim: Sixteen threads serve five or six times as much as one
    at: {threads: 16}
    metric: throughput_rps
    over: {at: {threads: 1}}
    between: [3.5, 7]

  # 1 ms of every 1.2 is 83%, less the overhead.
  - claim: One thread leaves most of the CPU idle
    at: {threads: 1}
    metric: cpu.idle_pct
    between: [70%, 88%]
  - claim: Sixteen threads leave almost none
    at: {threads: 16}
    metric: cpu.idle_pct
    at-most: 10%

  # The core is full either way. Only the overhead can move: colder caches, but larger batches.
  - claim: Four thousand threads serve about as much as sixteen
    at: {threads: 4000}
    metric: throughput_rps
    over: {at: {threads: 16}}
    between: [0.6, 1.25]

  # A request blocks its thread twice, for the queue and for the backend, in a pool of any size.
  - claim: They do not multiply the context switches of a request
    at: {threads: 4000}
    metric: context_switches_per_request
    over: {at: {threads: 16}}
    at-most: 2

  # At 25 kB or more for each stack and its records they add 100 MB, to a server of under 200 MB.
  - claim: They do cost memory
    at: {threads: 4000}
    metric: memory_mb
    over: {at: {threads: 16}}
    at-least: 1.5
