package cbench.scenarios;

/** A scenario that ships with cbench and is run by its name. */
public record Bundled(String name, String description) {}
