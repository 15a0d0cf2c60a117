package cbench.harness.load;

import cbench.harness.work.DrawnRequest;

/** One request to send, with the time at which it is due. */
public record Exchange(long dueAt, DrawnRequest request, int seed) {}
