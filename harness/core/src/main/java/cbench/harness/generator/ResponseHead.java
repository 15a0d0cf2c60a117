package cbench.harness.generator;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import cbench.harness.data.Bytes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the status line and the headers of one HTTP/1 response after another. */
final class ResponseHead {
  private static final String VERSION = "HTTP/1.";

  /** The header lines, each ended by a line feed; null until some have to be kept. */
  private @Nullable Bytes kept;

  private int status;
  private long contentLength;
  private boolean chunked;
  private boolean persistent;
  private boolean closing;

  /** Whether the line could be the start of a status line. */
  static boolean mayBegin(LineReader line) {
    for (int i = 0; i < Math.min(line.length(), VERSION.length()); i++) {
      if (line.at(i) != VERSION.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** Starts a response with a line such as {@code HTTP/1.1 200 OK}, or returns false. */
  boolean begin(LineReader line) {
    int code = line.skipBlanks(VERSION.length() + 1);
    int end = code;
    status = 0;
    for (; end < code + 3 && line.at(end) >= '0' && line.at(end) <= '9'; end++) {
      status = 10 * status + line.at(end) - '0';
    }
    contentLength = -1;
    chunked = false;
    persistent = line.at(VERSION.length()) == '1';
    closing = false;
    if (kept != null) {
      kept.clear();
    }
    return mayBegin(line) && status >= 100 && line.at(end) <= ' ';
  }

  /** Returns false if the header leaves the length of the body in doubt. */
  boolean add(LineReader line, boolean keep) {
    if (keep) {
      kept = kept == null ? new Bytes() : kept;
      line.copyTo(kept);
      kept.addLatin1("\n");
    }
    int value = value(line, "content-length");
    if (value > 0) {
      long earlier = contentLength;
      contentLength = line.number(value, 10);
      return contentLength >= 0 && (earlier < 0 || earlier == contentLength);
    }
    value = value(line, "connection");
    if (value > 0) {
      persistent = persistent || lists(line, value, "keep-alive");
      closing = closing || lists(line, value, "close");
    }
    value = value(line, "transfer-encoding");
    chunked = chunked || (value > 0 && lists(line, value, "chunked"));
    return true;
  }

  /** Returns where the value begins if the line is a header of this name, or else 0. */
  private static int value(LineReader line, String name) {
    int colon = line.has(0, name) ? line.skipBlanks(name.length()) : 0;
    return colon > 0 && line.at(colon) == ':' ? line.skipBlanks(colon + 1) : 0;
  }

  private static boolean lists(LineReader line, int value, String word) {
    for (int at = value; at < line.length(); at = line.skipBlanks(at + 1)) {
      if (line.has(at, word)) {
        at = line.skipBlanks(at + word.length());
        if (at == line.length() || line.at(at) == ',') {
          return true;
        }
      }
      while (at < line.length() && line.at(at) != ',') {
        at++;
      }
    }
    return false;
  }

  /** Returns the values of the kept headers of this name, with each byte as one character. */
  List<String> values(String name) {
    List<String> values = List.of();
    byte[] lines = kept == null ? null : kept.array();
    for (int from = 0, to = 0; lines != null && from < requireNonNull(kept).length(); from = ++to) {
      while (lines[to] != '\n') {
        to++;
      }
      int colon = from + name.length();
      if (colon < to
          && lines[colon] == ':'
          && name.equalsIgnoreCase(new String(lines, from, name.length(), ISO_8859_1))) {
        values = values.isEmpty() ? new ArrayList<>() : values;
        values.add(new String(lines, colon + 1, to - colon - 1, ISO_8859_1).strip());
      }
    }
    return values;
  }

  int status() {
    return status;
  }

  /** Returns -1 if no header gives it. */
  long contentLength() {
    return contentLength;
  }

  boolean chunked() {
    return chunked;
  }

  boolean keepsConnection() {
    return persistent && !closing;
  }
}
