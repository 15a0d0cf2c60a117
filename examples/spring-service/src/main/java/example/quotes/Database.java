package example.quotes;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.URI;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Repository;

/** Queries cbench's stand-in for a database over pooled connections, as a driver would. */
@Repository
class Database {
  private static final int QUERY_MICROS = 1000;

  private record Connection(Socket socket, BufferedReader answers) {}

  private final Deque<Connection> idle = new ConcurrentLinkedDeque<>();
  private final URI address;

  Database(@Value("${backend}") String address) {
    this.address = URI.create("tcp://" + address);
  }

  /** Returns a number that depends only on the key, a millisecond later. */
  long find(int key) throws IOException {
    Connection connection = idle.poll();
    if (connection == null) {
      connection = connect();
    }
    String query = Integer.toUnsignedString(key | 1) + " " + QUERY_MICROS + "\n";
    connection.socket().getOutputStream().write(query.getBytes(US_ASCII));
    long row = Long.parseLong(connection.answers().readLine());
    idle.push(connection);
    return row;
  }

  private Connection connect() throws IOException {
    var socket = new Socket(address.getHost(), address.getPort());
    socket.setTcpNoDelay(true);
    var answers = new BufferedReader(new InputStreamReader(socket.getInputStream(), US_ASCII));
    return new Connection(socket, answers);
  }
}
