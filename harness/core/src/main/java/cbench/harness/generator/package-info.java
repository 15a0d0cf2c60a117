/** cbench's own load generator, which sends HTTP/1.1 on Netty's event loops. */
@NullMarked
package cbench.harness.generator;

import org.jspecify.annotations.NullMarked;
