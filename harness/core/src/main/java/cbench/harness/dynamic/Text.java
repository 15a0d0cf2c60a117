package cbench.harness.dynamic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import cbench.harness.CannotMeasure;
import cbench.harness.data.Bytes;
import cbench.scenarios.Template;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A template that has been compiled to bytes, and to the values between them. */
public final class Text {
  private interface Piece {
    void write(@Nullable RequestState state, Bytes out);
  }

  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Fixed(byte[] bytes) implements Piece {
    @Override
    public void write(@Nullable RequestState state, Bytes out) {
      out.add(bytes);
    }
  }

  private final Piece[] pieces;

  /** Neighbouring fixed pieces become one, so that writing takes as few steps as it can. */
  private Text(Stream<Piece> all) {
    var joined = new ArrayList<Piece>();
    var fixed = new ByteArrayOutputStream();
    for (Piece piece : all.toList()) {
      if (piece instanceof Fixed more) {
        fixed.writeBytes(more.bytes);
        continue;
      }
      joined.add(new Fixed(fixed.toByteArray()));
      joined.add(piece);
      fixed.reset();
    }
    joined.add(new Fixed(fixed.toByteArray()));
    pieces = joined.toArray(Piece[]::new);
  }

  public static Text of(byte[] bytes) {
    return new Text(Stream.of(new Fixed(bytes)));
  }

  public static Text of(String text) {
    return of(text.getBytes(UTF_8));
  }

  /** Throws {@link CannotMeasure} if one of the {@code prepared} values does not fit its place. */
  public static Text of(Template template, Map<String, String> prepared) {
    return new Text(template.parts().stream().map(part -> piece(part, prepared)));
  }

  public static Text join(List<Text> texts) {
    return new Text(texts.stream().flatMap(text -> Stream.of(text.pieces)));
  }

  /** Whether it is the same for every request. The other methods then need no state. */
  public boolean fixed() {
    return pieces.length == 1;
  }

  public void write(@Nullable RequestState state, Bytes out) {
    // Fixed pieces and values alternate, with a fixed one at each end.
    out.add(((Fixed) pieces[0]).bytes);
    for (int i = 1; i < pieces.length; i += 2) {
      pieces[i].write(state, out);
      out.add(((Fixed) pieces[i + 1]).bytes);
    }
  }

  /** Returns bytes that the caller must not change. */
  public byte[] bytes(@Nullable RequestState state) {
    if (fixed()) {
      return ((Fixed) pieces[0]).bytes;
    }
    var out = new Bytes();
    write(state, out);
    return out.toArray();
  }

  public String string(@Nullable RequestState state) {
    return new String(bytes(state), UTF_8);
  }

  private static Piece piece(Template.Part part, Map<String, String> prepared) {
    return switch (part) {
      case Template.Literal literal -> new Fixed(literal.text().getBytes(UTF_8));
      case Template.Secret secret -> new Fixed(secret.text().getBytes(UTF_8));
      case Template.Uuid _ ->
          (state, out) -> out.addLatin1(requireNonNull(state).uuid().toString());
      case Template.Seq _ -> (state, out) -> out.add(requireNonNull(state).number());
      case Template.Random range -> (state, out) -> out.add(requireNonNull(state).random(range));
      case Template.Column column -> (state, out) -> requireNonNull(state).write(column, out);
      case Template.Captured value when value.prepared() -> new Fixed(escaped(value, prepared));
      case Template.Captured value ->
          (state, out) -> out.add(escaped(value, requireNonNull(state).captured()));
    };
  }

  private static byte[] escaped(Template.Captured value, Map<String, String> captured) {
    try {
      return value.place().escape(requireNonNull(captured.get(value.name()))).getBytes(UTF_8);
    } catch (IllegalArgumentException e) {
      throw new CannotMeasure("what was captured as " + value.name() + " " + e.getMessage(), e);
    }
  }
}
