package example.quotes;

import java.io.IOException;
import java.security.NoSuchAlgorithmException;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
class QuoteController {
  private final Pricing pricing;

  QuoteController(Pricing pricing) {
    this.pricing = pricing;
  }

  @GetMapping("/quotes/{customer}")
  Quote quote(@PathVariable int customer) throws IOException, NoSuchAlgorithmException {
    return pricing.quote(customer);
  }

  @GetMapping("/ready")
  String ready() {
    return "ok";
  }
}
