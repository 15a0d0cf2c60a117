/** JMH benchmarks of the operations from which the models' overhead is made. */
@NullMarked
package cbench.harness.micro;

import org.jspecify.annotations.NullMarked;
