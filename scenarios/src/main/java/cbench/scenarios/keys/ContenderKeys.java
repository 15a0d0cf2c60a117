package cbench.scenarios.keys;

import static cbench.scenarios.keys.Form.Basic.SCALAR;
import static cbench.scenarios.keys.Key.Trait.EXPANDED_BY_READER;
import static cbench.scenarios.keys.Key.key;
import static cbench.scenarios.keys.Key.stored;

import cbench.scenarios.keys.Form.Section;

/** The keys of the three kinds of contender. */
public final class ContenderKeys {
  private static final Key NAME = stored("name", SCALAR, "What reports call it");
  private static final Key JVM =
      key("jvm", SCALAR.list(), "Further JVM flags, one to an item").withStorage(Storage.JVM_FLAG);
  private static final Key JAVA = key("java", SCALAR, "A JDK's home folder");

  /** A model's own options stand beside these keys. */
  public static final Section MODEL =
      new Section(NAME, stored("model", SCALAR, "The model that a variable names"), JVM, JAVA);

  private static final Key READY =
      key("ready", SCALAR, "A path that answers 200 once it is ready").withStorage(Storage.PATH);
  private static final Key ENV =
      key("env", new Form.Named(SCALAR), "Further environment variables")
          .having(EXPANDED_BY_READER);

  public static final Section SERVICE =
      new Section(
          stored("name", SCALAR, "Commands get its port as ${NAME.port}"),
          command("command", "The words that start it").having(EXPANDED_BY_READER),
          READY,
          ENV);

  public static final Section COMMAND =
      new Section(
          NAME,
          command("command", "The words that start the server, which listens on ${port}")
              .having(EXPANDED_BY_READER),
          command("build", "A command that runs once, before measuring"),
          command("before", "A command that runs before each trial").having(EXPANDED_BY_READER),
          command("after", "A command that runs after each trial").having(EXPANDED_BY_READER),
          key("services", SERVICE.list(), "Programs that run beside the server, off its cores"),
          READY,
          ENV,
          JVM,
          JAVA);

  public static final Section TLS =
      new Section(
          key("cacert", SCALAR, "A PEM file of the authorities to trust in place of the JDK's"),
          key("cert", SCALAR, "A PEM file with the client's certificate"),
          key("key", SCALAR, "A PEM file with the private key of 'cert'; by default that file"),
          key("sni", SCALAR, "The server's name to send and to verify"));

  private static final Key ADDRESS =
      key("url", SCALAR, "A running server: http:// or https://, and any base path");
  public static final Section URL =
      new Section(NAME, ADDRESS.withStorage(Storage.URL)).plus(TLS.keys());

  static final Section ALL = MODEL.plus(COMMAND.keys()).plus(URL.keys());

  private ContenderKeys() {}

  private static Key command(String name, String description) {
    return key(name, Form.Basic.COMMAND, description).withStorage(Storage.PROGRAM);
  }
}
