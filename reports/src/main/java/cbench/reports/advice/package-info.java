/**
 * Says which contender to choose, what holds each back, and how many cores and threads it needs.
 */
@NullMarked
package cbench.reports.advice;

import org.jspecify.annotations.NullMarked;
