/** Sets two stored runs side by side, and says which findings held. */
@NullMarked
package cbench.reports.compare;

import org.jspecify.annotations.NullMarked;
