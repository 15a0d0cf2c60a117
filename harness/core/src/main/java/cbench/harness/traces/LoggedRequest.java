package cbench.harness.traces;

/**
 * A line of an access log, or an entry of a HAR file.
 *
 * @param host empty in a log
 * @param path without its query, and with the segments that look like ids folded
 */
public record LoggedRequest(
    long epochMillis, String host, String method, String path, int status) {}
