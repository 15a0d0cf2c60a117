package example.quotes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Profile;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

/** Gives a token to anyone who knows the shop's password. */
@RestController
@Profile("shop")
class LoginController {
  record Login(String user, String password) {}

  record Grant(String token) {}

  private final Map<String, String> usersByHeader = new ConcurrentHashMap<>();
  private final byte[] password;

  LoginController(@Value("${shop.password}") String password) {
    this.password = password.getBytes(UTF_8);
  }

  @PostMapping("/login")
  Grant login(@RequestBody Login login) {
    if (!MessageDigest.isEqual(password, login.password().getBytes(UTF_8))) {
      throw new ResponseStatusException(HttpStatus.UNAUTHORIZED);
    }
    String token = UUID.randomUUID().toString();
    usersByHeader.put("Bearer " + token, login.user());
    return new Grant(token);
  }

  /** Returns the user whose token an Authorization header holds. */
  String user(String authorization) {
    String user = usersByHeader.get(authorization);
    if (user == null) {
      throw new ResponseStatusException(HttpStatus.UNAUTHORIZED);
    }
    return user;
  }
}
