name: frameworks
description: >-
  Spring WebFlux is said to outperform Spring MVC. That is true only once slow calls hold all of
  Tomcat's threads, and virtual threads mend it as well as WebFlux does.

# A page reads one row from PostgreSQL. An order waits a second for a payment service that fails
# one call in fifty. At 150 requests a second, orders hold 100 of Tomcat's 200 threads.
#
# Then a burst of 600 a second comes just as the payment service stalls. Its 400 orders a second
# take the other 100 threads in 0.25 s, and 450 requests queue behind them for 0.5 s or more.
# Threads come free in waves of 200 a second, so the queue lasts two seconds beyond the burst. At up
# to 1.2 ms of CPU for a request the burst takes 72% of the core, so without a pool little queues.
#
# Spring takes about 15 s to warm up in each trial, so this runs for five minutes or more.

server: {cores: 1}

backend:
  connections: 10 # the size of the JDBC or R2DBC pool
  setup:
    - create table product (id int primary key, title text not null)
    - insert into product select n, 'Product ' || n from generate_series(1, 10000) n

backends:
  pay: {errors: 2%, stall: {at: 4s, for: 1s}} # the steady load has ended by then

contenders:
  - {name: mvc, model: spring-mvc, threads: 200}
  - {name: mvc-virtual, model: spring-mvc, threads: virtual}
  - {name: webflux, model: spring-webflux}

requests:
  - name: page
    steps: [cpu: 100us, sql: "select title from product where id = 4711"]
  - name: order
    weight: 2
    steps: [cpu: 100us, wait: {backend: pay, for: 1s}]

load:
  rate: 150
  duration: 1.5s
  phases: [{rate: 150, for: 4s}, {rate: 600, for: 1s}, {rate: 150, for: 4s}]

expect:
  # A quarter of the 1,800 requests queue for 0.5 s or more, against at most 100 ms without a pool.
  - claim: Through a burst and a stall, pages are far slower on 200 threads than on WebFlux
    contender: mvc
    at: phases
    request: page
    metric: latency_ms.p90
    over: {contender: webflux}
    at-least: 5
  - claim: Virtual threads mend that too
    contender: mvc
    at: phases
    request: page
    metric: latency_ms.p90
    over: {contender: mvc-virtual}
    at-least: 5

  # Orders take half as long again as usual until at least 0.6 s after the burst.
  - claim: The pool stays slow after the trouble has ended
    contender: mvc
    metric: recovery_s
    at-least: 0.5s
  - claim: WebFlux has no backlog to clear
    contender: webflux
    metric: recovery_s
    at-most: 0.5s
  - claim: Nor have virtual threads
    contender: mvc-virtual
    metric: recovery_s
    at-most: 0.5s

  # With threads to spare, a framework adds a few milliseconds at most to the second.
  - claim: Under steady load WebFlux answers an order no sooner than MVC
    contender: webflux
    at: {rate: 150}
    request: order
    metric: latency_ms.p50
    over: {contender: mvc}
    between: [0.98, 1.02]

  # Both make a round trip on an open connection, and neither waits for one: R2DBC saves no work.
  - claim: Nor does R2DBC make a query much quicker than JDBC
    contender: webflux
    at: {rate: 150}
    request: page
    metric: latency_ms.p50
    over: {contender: mvc}
    at-least: 0.7

  # 2% of 1,200 orders, with a standard deviation of 0.4%. No wait comes near the timeout.
  - claim: The pool delays orders, but loses only those that the payment service fails
    contender: mvc
    at: phases
    request: order
    metric: failed_pct
    at-most: 4%
