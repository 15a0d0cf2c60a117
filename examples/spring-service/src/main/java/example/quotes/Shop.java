package example.quotes;

import com.zaxxer.hikari.HikariDataSource;
import javax.sql.DataSource;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Profile;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The profile "shop" adds a login, products and orders, which need PostgreSQL. */
@Configuration(proxyBeanMethods = false)
@Profile("shop")
class Shop {
  @Bean
  HikariDataSource dataSource(@Value("${database.url}") String url) {
    var pool = new HikariDataSource();
    pool.setJdbcUrl(url);
    return pool;
  }

  @Bean
  JdbcClient jdbc(DataSource pool) {
    return JdbcClient.create(pool);
  }
}
