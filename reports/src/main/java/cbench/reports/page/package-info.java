/** A document as plain blocks, and its renderers. All escaping of users' text happens here. */
@NullMarked
package cbench.reports.page;

import org.jspecify.annotations.NullMarked;
