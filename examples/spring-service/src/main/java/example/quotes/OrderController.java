package example.quotes;

import java.math.BigDecimal;
import java.util.UUID;
import org.springframework.context.annotation.Profile;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Profile("shop")
class OrderController {
  record Product(String sku, String name, BigDecimal price) {}

  /** The client chooses the key, so that an order which is sent twice is refused. */
  record NewOrder(UUID key, String sku, int quantity) {}

  record Order(long id, String sku, int quantity, String state) {}

  private final JdbcClient jdbc;
  private final LoginController logins;

  OrderController(JdbcClient jdbc, LoginController logins) {
    this.jdbc = jdbc;
    this.logins = logins;
  }

  @GetMapping("/products/{sku}")
  ResponseEntity<Product> product(@PathVariable String sku) {
    return ResponseEntity.of(
        jdbc.sql("select sku, name, price from product where sku = ?")
            .param(sku)
            .query((row, n) -> new Product(row.getString(1), row.getString(2), row.getBigDecimal(3)))
            .optional());
  }

  @PostMapping("/orders")
  @ResponseStatus(HttpStatus.CREATED)
  Order place(@RequestHeader String authorization, @RequestBody NewOrder order) {
    long id =
        jdbc.sql("insert into orders (key, customer, sku, quantity) values (?, ?, ?, ?) returning id")
            .params(order.key(), logins.user(authorization), order.sku(), order.quantity())
            .query((row, n) -> row.getLong(1))
            .single();
    return new Order(id, order.sku(), order.quantity(), "placed");
  }

  @GetMapping("/orders/{id}")
  ResponseEntity<Order> order(@RequestHeader String authorization, @PathVariable long id) {
    return ResponseEntity.of(
        jdbc.sql("select sku, quantity, state from orders where id = ? and customer = ?")
            .params(id, logins.user(authorization))
            .query((row, n) -> new Order(id, row.getString(1), row.getInt(2), row.getString(3)))
            .optional());
  }

  @ExceptionHandler(DuplicateKeyException.class)
  @ResponseStatus(HttpStatus.CONFLICT)
  void repeated() {}
}
