package cbench.runtime.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import cbench.api.Reply;
import java.nio.ByteBuffer;
import org.eclipse.jetty.http.HttpException;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpParser;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.http.HttpVersion;
import org.jspecify.annotations.Nullable;

/** HTTP/1.1 for one connection, on bare buffers. Request bodies are read and dropped. */
final class HttpCodec implements HttpParser.RequestHandler {
  private static final String OK_HEAD = head(HttpStatus.OK_200);

  private final HttpParser parser = new HttpParser(this, Router.MAX_HEAD_BYTES);
  private final Router router;
  private String method = "";
  private String target = "";
  private boolean last;
  private Router.@Nullable Route complete;

  HttpCodec(Router router) {
    this.router = router;
    parser.setHeaderCacheSize(0);
  }

  /** Loads the parser's classes and tables, which would otherwise delay the first request. */
  static void load(Router router) {
    String request = "GET /work?seed=1&steps=c1 HTTP/1.1\r\nHost: localhost\r\n\r\n";
    new HttpCodec(router).decode(US_ASCII.encode(request));
  }

  /** Consumes bytes up to the end of the next request. Returns null if they run out first. */
  Router.@Nullable Route decode(ByteBuffer bytes) {
    while (complete == null && bytes.hasRemaining()) {
      parser.parseNext(bytes);
    }
    Router.Route route = complete;
    if (route != null) {
      complete = null;
      parser.reset();
    }
    return route;
  }

  /** Returns whether the connection ends with the request last decoded. */
  boolean isLast() {
    return last;
  }

  static ByteBuffer encode(Reply reply, boolean last) {
    byte[] body = reply.bytes();
    var text = new StringBuilder(128);
    text.append(reply.status() == HttpStatus.OK_200 ? OK_HEAD : head(reply.status()));
    text.append(body.length).append(last ? "\r\nConnection: close\r\n\r\n" : "\r\n\r\n");
    byte[] head = text.toString().getBytes(ISO_8859_1);
    return ByteBuffer.allocate(head.length + body.length).put(head).put(body).flip();
  }

  private static String head(int status) {
    String statusLine = "HTTP/1.1 " + status + " " + HttpStatus.getMessage(status);
    return statusLine + "\r\nContent-Type: text/plain\r\nContent-Length: ";
  }

  @Override
  public void startRequest(String method, String target, HttpVersion version) {
    this.method = method;
    this.target = target;
    last = version != HttpVersion.HTTP_1_1;
  }

  @Override
  public void parsedHeader(HttpField field) {
    last |= field.getHeader() == HttpHeader.CONNECTION && field.contains("close");
  }

  @Override
  public boolean headerComplete() {
    return false;
  }

  @Override
  public boolean content(ByteBuffer body) {
    return false;
  }

  @Override
  public boolean contentComplete() {
    return false;
  }

  @Override
  public boolean messageComplete() {
    complete = router.route(method, target);
    return true;
  }

  @Override
  public void badMessage(HttpException failure) {
    String reason = failure.getReason();
    refuse(reason == null ? HttpStatus.getMessage(failure.getCode()) : reason);
  }

  /** The parser reports a malformed body this way. */
  @Override
  public void earlyEOF() {
    refuse("malformed body");
  }

  private void refuse(String reason) {
    last = true;
    complete = new Router.Answer(new Reply(HttpStatus.BAD_REQUEST_400, reason));
  }
}
