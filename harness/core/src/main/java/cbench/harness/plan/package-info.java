/**
 * Pure functions that lay a scenario out on a machine: how each server is started, and how each
 * load point is driven.
 */
@NullMarked
package cbench.harness.plan;

import org.jspecify.annotations.NullMarked;
