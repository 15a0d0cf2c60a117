package example.quotes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.springframework.stereotype.Service;

@Service
class Pricing {
  /** The size of the catalogue. A quote's work grows in step with it. */
  private static final int ITEMS = 4000;

  private static final BigDecimal WITH_TAX = new BigDecimal("1.19");

  private record Item(String sku, BigDecimal listPrice) {}

  private final List<Item> catalogue =
      IntStream.range(0, ITEMS)
          .mapToObj(i -> new Item("SKU-" + (100_000 + i), BigDecimal.valueOf(1999 + i % 80 * 50, 2)))
          .toList();

  private final Database database;

  Pricing(Database database) {
    this.database = database;
  }

  Quote quote(int customer) throws IOException, NoSuchAlgorithmException {
    long discount = database.find(customer) % 15;
    BigDecimal afterDiscount = BigDecimal.valueOf(100 - discount, 2);
    MessageDigest fingerprint = MessageDigest.getInstance("SHA-256");
    BigDecimal total = BigDecimal.ZERO;
    for (Item item : catalogue) {
      BigDecimal net = item.listPrice().multiply(afterDiscount);
      BigDecimal price = net.multiply(WITH_TAX).setScale(2, RoundingMode.HALF_EVEN);
      fingerprint.update((item.sku() + '=' + price + '\n').getBytes(UTF_8));
      total = total.add(price);
    }
    return new Quote(customer, ITEMS, total, HexFormat.of().formatHex(fingerprint.digest()));
  }
}
