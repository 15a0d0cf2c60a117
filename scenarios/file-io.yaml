name: file-io
description: >-
  Event loops are said not to help with files. A file is never "not ready", so the call holds the
  loop, or a virtual thread's carrier, just as it holds any thread.

# How long a file takes is up to the disk, so only ratios can be predicted. A thread that is held
# for each file does them one at a time: eight users get no more than one, but for the gap between a
# user's requests. If the calls overlapped, they could get up to eight times as much. How much other
# threads really gain depends on how the disk merges syncs; they should not lose.

server: {cores: 1}

contenders:
  - reactor
  - {name: offloaded, model: reactor, offload: 8}
  - virtual-threads
  - {model: thread-pool, threads: 8}

requests:
  - name: save
    steps: [file: 256kB]

load:
  users: [1, 8]
  duration: 1s

expect:
  - claim: An event loop handles files one at a time, however many are waiting
    contender: reactor
    at: {users: 8}
    metric: throughput_rps
    over: {at: {users: 1}}
    at-most: 1.75

  - claim: So does the one carrier of the virtual threads
    contender: virtual-threads
    at: {users: 8}
    metric: throughput_rps
    over: {at: {users: 1}}
    at-most: 1.75

  # Eight threads make the same calls in both.
  - claim: A loop that offloads files does no better than the thread pool that it then is
    contender: offloaded
    at: {users: 8}
    metric: throughput_rps
    over: {contender: thread-pool}
    between: [0.6, 1.6]
