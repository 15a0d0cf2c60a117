package cbench.reports.output;

import cbench.reports.page.Printable;
import java.io.StringWriter;
import java.util.List;
import java.util.Locale;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes test cases in the JUnit format, which CI services display. */
final class JunitXml {
  /** How a test case ended. What is undecided is skipped. */
  enum Result {
    PASSED,
    FAILURE,
    ERROR,
    SKIPPED
  }

  record Case(String name, Result result, String message) {}

  private JunitXml() {}

  static String of(String name, List<Case> cases) {
    String suite = Printable.line(name);
    var text = new StringWriter();
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
      xml.writeStartDocument("UTF-8", "1.0");
      xml.writeStartElement("testsuites");
      xml.writeStartElement("testsuite");
      xml.writeAttribute("name", suite);
      xml.writeAttribute("tests", "" + cases.size());
      xml.writeAttribute("failures", count(cases, Result.FAILURE));
      xml.writeAttribute("errors", count(cases, Result.ERROR));
      xml.writeAttribute("skipped", count(cases, Result.SKIPPED));
      for (Case each : cases) {
        xml.writeCharacters("\n");
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", suite);
        xml.writeAttribute("name", Printable.line(each.name));
        if (each.result == Result.PASSED) {
          xml.writeStartElement("system-out");
        } else {
          xml.writeStartElement(each.result.name().toLowerCase(Locale.ROOT));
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

  private static String count(List<Case> cases, Result result) {
    return "" + cases.stream().filter(each -> each.result == result).count();
  }
}
