package cbench.harness.load;

import cbench.harness.work.DrawnRequest;

/** One request on its way: when it was due, and what it asks. */
public record Exchange(long dueAt, DrawnRequest job, int seed) {}
