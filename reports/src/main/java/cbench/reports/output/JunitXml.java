package cbench.reports.output;

import cbench.reports.analysis.ClaimJudge;
import cbench.reports.analysis.MeasuredRun;
import cbench.reports.analysis.Verdict;
import cbench.reports.gate.GateReasons;
import cbench.reports.gate.GateVerdict;
import cbench.reports.gate.GateVerdict.Outcome;
import cbench.reports.page.English;
import cbench.reports.page.Printable;
import cbench.reports.text.FailureText;
import cbench.results.Failure;
import cbench.results.Results;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** A run's claims, or a gate's checks, as test cases. What is undecided is skipped. */
final class JunitXml {
  private static final String FAILURE = "failure";
  private static final String ERROR = "error";
  private static final String SKIPPED = "skipped";
  private static final String PASSED = "system-out";

  /** {@code element} says how it ended. */
  private record Case(String name, String element, String message) {}

  private JunitXml() {}

  static String of(MeasuredRun run) {
    Results results = run.results();
    List<Case> cases = results.design().gate() == null ? claims(run) : checks(run);
    String suite = Printable.line(results.design().name());
    var text = new StringWriter();
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
      xml.writeStartDocument("UTF-8", "1.0");
      xml.writeStartElement("testsuites");
      xml.writeStartElement("testsuite");
      xml.writeAttribute("name", suite);
      xml.writeAttribute("tests", "" + cases.size());
      xml.writeAttribute("failures", count(cases, FAILURE));
      xml.writeAttribute("errors", count(cases, ERROR));
      xml.writeAttribute("skipped", count(cases, SKIPPED));
      for (Case each : cases) {
        xml.writeCharacters("\n");
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", suite);
        xml.writeAttribute("name", Printable.line(each.name));
        xml.writeStartElement(each.element);
        if (!each.element.equals(PASSED)) {
          xml.writeAttribute("message", Printable.line(each.message));
        }
        xml.writeCharacters(Printable.line(each.message));
        xml.writeEndElement();
        xml.writeEndElement();
      }
      xml.writeEndDocument();
    } catch (XMLStreamException e) {
      throw new IllegalStateException(e);
    }
    return text + "\n";
  }

  private static List<Case> claims(MeasuredRun run) {
    var cases = new ArrayList<Case>();
    for (Verdict verdict : ClaimJudge.of(run)) {
      String element =
          switch (verdict.status()) {
            case HOLDS -> PASSED;
            case REFUTED -> FAILURE;
            case UNDECIDED -> SKIPPED;
          };
      cases.add(new Case(verdict.claim().claim(), element, verdict.why()));
    }
    Results results = run.results();
    var faults = new ArrayList<String>();
    for (Failure failure : results.failures()) {
      faults.add(
          English.sentence(
              failure.contender()
                  + " failed in round "
                  + failure.round()
                  + ": "
                  + failure.message()));
    }
    FailureText.lost(run)
        .forEach(place -> faults.add("There is no valid measurement of " + place + "."));
    if (!results.complete()) {
      faults.add("The run is not complete.");
    }
    cases.add(
        new Case(
            "Everything was measured",
            faults.isEmpty() ? PASSED : ERROR,
            String.join(" ", faults)));
    return cases;
  }

  private static List<Case> checks(MeasuredRun run) {
    var verdict = new GateVerdict(run);
    var text = new GateReasons(verdict, run.results().complete());
    var cases = new ArrayList<Case>();
    cases.add(new Case("Gate", element(verdict.outcome()), String.join(" ", text.all())));
    verdict
        .checks()
        .forEach(
            check ->
                cases.add(
                    new Case(
                        English.capital(text.name(check)),
                        element(check.outcome()),
                        text.sentence(check))));
    return cases;
  }

  private static String element(Outcome outcome) {
    return switch (outcome) {
      case BROKEN -> ERROR;
      case REGRESSION -> FAILURE;
      case UNDECIDED -> SKIPPED;
      case PASS -> PASSED;
    };
  }

  private static String count(List<Case> cases, String element) {
    return "" + cases.stream().filter(each -> each.element.equals(element)).count();
  }
}
