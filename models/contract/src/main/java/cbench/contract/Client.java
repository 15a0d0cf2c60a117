package cbench.contract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import cbench.api.Reply;
import cbench.api.Request;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;

/** A client's HTTP connection, on which a test controls every byte. */
final class Client implements AutoCloseable {
  private final Socket socket;
  private final InputStream in;

  Client(String host, int port) throws IOException {
    socket = new Socket(InetAddress.ofLiteral(host), port);
    socket.setSoTimeout(30_000);
    socket.setTcpNoDelay(true);
    in = new BufferedInputStream(socket.getInputStream(), 2_048);
  }

  static String head(String target) {
    return "GET " + target + " HTTP/1.1\r\nHost: localhost\r\n\r\n";
  }

  Client write(String bytes) throws IOException {
    socket.getOutputStream().write(bytes.getBytes(ISO_8859_1));
    return this;
  }

  Client send(Request request) throws IOException {
    return write(head(request.target()));
  }

  Reply get(String target) throws IOException {
    return write(head(target)).read();
  }

  Reply read() throws IOException {
    int status = Integer.parseInt(line().substring(9, 12));
    int length = 0;
    boolean chunked = false;
    for (String header = line(); !header.isEmpty(); header = line()) {
      String[] parts = header.split(":", 2);
      if (parts[0].equalsIgnoreCase("content-length")) {
        length = Integer.parseInt(parts[1].strip());
      }
      chunked |= parts[0].equalsIgnoreCase("transfer-encoding");
    }
    return new Reply(status, chunked ? chunks() : text(length));
  }

  private String chunks() throws IOException {
    var body = new StringBuilder();
    int length;
    do {
      length = Integer.parseInt(line(), 16);
      body.append(text(length));
      line();
    } while (length > 0);
    return body.toString();
  }

  private String text(int length) throws IOException {
    return new String(in.readNBytes(length), ISO_8859_1);
  }

  boolean hasReply() throws IOException {
    return in.available() > 0;
  }

  /** Resets the connection, as a client that has timed out does. */
  void abort() throws IOException {
    socket.setSoLinger(true, 0);
    socket.close();
  }

  boolean isAtEnd() throws IOException {
    return in.read() < 0;
  }

  String line() throws IOException {
    var line = new StringBuilder();
    for (int c = in.read(); c != '\n'; c = in.read()) {
      if (c < 0) {
        throw new EOFException("the server closed the connection");
      }
      line.append((char) c);
    }
    return line.toString().strip();
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
