package cbench.harness.load;

import cbench.harness.work.Job;

/** One request on its way: when it was due, and what it asks. */
public record Exchange(long dueAt, Job job, int seed) {}
