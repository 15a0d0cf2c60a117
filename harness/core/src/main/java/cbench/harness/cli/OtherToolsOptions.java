package cbench.harness.cli;

import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/** Answers each option of wrk, wrk2 and hey that {@code load} lacks with what to use instead. */
final class OtherToolsOptions implements IModelTransformer {
  /** A line has the option's names, the tool that has it, and the advice. */
  private static final String ADVICE =
      """
      -s --script | wrk | use --method, -H, --body and --data, or a scenario for several kinds of request
      -v | wrk | use --version
      -U --u_latency | wrk2 | latency always runs from when a request was due; --users times it from its sending
      -B --batch_latency | wrk2 | leave it out, as requests are not pipelined and each is timed
      -z | hey | use -d, as in -d 30s
      -n | hey | use a rate and a duration: -R 100 -d 10s sends 1,000 requests
      -q | hey | use -R, which is the rate of all connections together
      -m | hey | use --method
      -D | hey | use --body @FILE
      -A | hey | use -H 'Accept: TYPE'
      -a | hey | put the user in the URL, as in http://user:password@host/
      -o | hey | use --json
      -x | hey | give the server's own URL, as proxies are not supported
      -h2 | hey | leave it out, as only HTTP/1.1 is supported
      -host | hey | use -H 'Host: NAME'
      -cpus | hey | use -t
      -disable-keepalive | hey | use -H 'Connection: close'
      -disable-compression | hey | leave it out, as compression is not asked for
      -disable-redirects | hey | leave it out, as redirects are not followed
      """;

  @Override
  public CommandSpec transform(CommandSpec command) {
    for (String line : ADVICE.lines().toList()) {
      String[] columns = line.split(" \\| ", 3);
      String[] names = columns[0].split(" ", 0);
      String message = "%s is an option of %s; %s".formatted(names[0], columns[1], columns[2]);
      command.addOption(
          OptionSpec.builder(names)
              .hidden(true)
              .parameterConsumer(
                  (_, _, _) -> {
                    throw new ParameterException(command.commandLine(), message);
                  })
              .build());
    }
    return command;
  }
}
