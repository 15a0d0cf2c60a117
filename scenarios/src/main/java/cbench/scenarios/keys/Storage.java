package cbench.scenarios.keys;

/** Says which values of a key may be stored outside {@code logs/}. */
public enum Storage {
  /** Only an empty value or a reference such as <code>${env:NAME}</code> is stored. */
  PRIVATE,
  /** Every value is stored. */
  PUBLIC,
  /** A JVM flag is stored if it is a switch or a size. */
  JVM_FLAG,
  /** A path is stored if it has no query. */
  PATH,
  /** A URL is stored if it names this machine. */
  URL,
  /** The program of a command is stored, and its arguments are private. */
  PROGRAM,
  /** A statement is stored if a bundled scenario has it too. */
  SQL,
  /** The word {@code private} is stored, and a database's URL is not. */
  DATABASE,
  /** A model's option is stored unless it is the address of another host. */
  OPTION,
  /** A model's name is stored, and the other keys beside {@code model} count as its options. */
  CONTENDER,
  /** Load points and variables are stored, and any other key counts as a model's option. */
  SELECTOR
}
