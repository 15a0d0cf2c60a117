/** The steps as a servlet on embedded Tomcat. */
@NullMarked
package cbench.tomcat;

import org.jspecify.annotations.NullMarked;
