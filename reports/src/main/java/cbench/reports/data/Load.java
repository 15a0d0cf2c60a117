package cbench.reports.data;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * A load point: a rate or a number of users.
 *
 * @param percent the rate as a share of the CPU limit, where the scenario gave it so
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Load(@Nullable Double rate, @Nullable Double percent, @Nullable Integer users) {}
