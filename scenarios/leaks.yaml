name: leaks
description: >-
  A long-lived server keeps whatever its requests leak, while worker processes are said to be
  immune. They are only if they are replaced from time to time.

# 50 requests a second leak 1 MB each, which is 200 MB over the window. A JVM's young generation, of
# up to 48 MB, hides that much of it if its pages were already in use, and counts it twice if they
# were not. Two workers that are replaced after 20 requests never hold more than 40 MB of leaks, and
# a sample can miss both of their JVMs, another 50 MB.

server: {cores: 1}

contenders:
  - reactor
  - {name: kept-workers, model: fork-pool, workers: 2}
  - {name: recycled-workers, model: fork-pool, workers: 2, max-requests: 20}

requests:
  - name: page
    steps: [leak: 1MB]

load:
  rate: 50
  arrivals: constant
  duration: 4s

expect:
  - claim: A long-lived server grows by what its requests leak
    contender: reactor
    metric: memory_growth_mb
    between: [140MB, 280MB]

  # There are two young generations.
  - claim: So do worker processes that are never replaced
    contender: kept-workers
    metric: memory_growth_mb
    between: [100MB, 300MB]

  - claim: Workers that are replaced take their leaks with them
    contender: recycled-workers
    metric: memory_growth_mb
    at-most: 90MB
