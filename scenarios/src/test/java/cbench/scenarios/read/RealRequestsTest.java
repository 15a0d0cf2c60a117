package cbench.scenarios.read;

import static cbench.scenarios.read.Samples.edited;
import static cbench.scenarios.read.Samples.read;
import static cbench.scenarios.read.Samples.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import cbench.scenarios.Contender;
import cbench.scenarios.DataFile;
import cbench.scenarios.Http;
import cbench.scenarios.Place;
import cbench.scenarios.Scenario;
import cbench.scenarios.Template;
import cbench.scenarios.Variant;
import cbench.scenarios.expand.ScenarioSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class RealRequestsTest {
  static final String SHOP =
      """
      backend: {setup: [create table t (a int)]}
      contenders:
        - name: shop
          command: java -jar app.jar --cache=${cache.port}
          env: {DATABASE_URL: "${postgres}", OWN: "$${server.port}"}
          services:
            - {name: cache, command: [redis-server, --port, "${cache.port}"]}
          after: ./clean-up.sh
      data: {people: people.csv}
      prepare:
        - http: {path: /login, body: '{"user": "a", "password": "${env:ODD}"}'}
          capture: {token: $.auth.token}
      requests:
        - name: order
          http:
            path: /people/${people.name}/orders?by=${People.NAME}
            headers: {Authorization: "Bearer ${token}", Content-Type: application/json}
            body: '{"id": ${uuid}, "n": ${seq}, "item": ${random:1..500}, "to": "${people.name}"}'
            status: 201
            check: {json: {$.state: placed}, contains: hunter2, min-size: 1kB}
        - name: track
          flow:
            - {name: create, http: {path: /orders, body: "{}"}, capture: {id: $.id}}
            - {name: read, http: "/orders/${id}"}
      load: {rate: 100}
      expect: [{claim: c, request: track/read, metric: latency_ms.p50, at-most: 9}]
      """;

  @Test
  void eachValueKnowsItsSourceAndItsPlace() {
    Variant variant = read(SHOP).variants().getFirst();
    Http order = variant.requests().getFirst().http();
    assertThat(variant.dependencies().data().getFirst().columns())
        .extracting(DataFile.Column::place)
        .containsExactlyInAnyOrder(Place.PATH, Place.QUERY, Place.JSON_STRING);
    assertThat(order.body().written())
        .startsWith("{\"id\": \"${uuid}\", \"n\": ${seq}, \"item\": ${random:1..500}");
    assertThat(order.headers().get("Authorization").parts())
        .endsWith(new Template.Captured("token", Place.HEADER, true));
    assertThat(order.check().minSize()).isEqualTo(1000);
    assertThat(variant.requests().getLast().flow().getLast().http().path().parts())
        .endsWith(new Template.Captured("id", Place.PATH, false));
    var shop = (Contender.Command) variant.contenders().getFirst();
    assertThat(shop.usesPostgres()).isTrue();
    assertThat(shop.env()).containsEntry("OWN", "${server.port}");
    assertThat(shop.command()).endsWith("--cache=${cache.port}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          path: /, body: '{"a": "${env:LINES}"}' | hunter2\\r\\nX-Extra: 1
          path: /, body: 'a=${env:LINES}'        | hunter2%0D%0AX-Extra%3A%201
          path: '/?${env:HOST}'                  | hunter2.localhost
          path: '/?a=${env:ODD}'                 | %24%7Bdb%7D%20%24%24%7Bx%7D%20%24%7Benv%3ATOKEN%7D%3A%20%5Ba%2C%20%23b%5D%20%27c%27%20%5C1
          """)
  void theEnvironmentIsEscapedWhereItCanOnlyBeOneValue(String http, String sent) {
    Scenario scenario =
        read("{contenders: [command: a], requests: {http: {%s}}, load: {rate: 1}}".formatted(http));
    assertThat(scenario.variants().getFirst().requests().getFirst().http().parts())
        .filteredOn(Template.Secret.class::isInstance)
        .extracting("text")
        .containsExactly(sent);
  }

  @Test
  void aVariableOfVaryKeepsItsName() {
    Scenario scenario =
        read(
            "{vary: {seq: [a, b]}, contenders: [command: a], requests: {http: '/${seq}/${uuid}'}, load: {rate: 1}}");
    assertThat(scenario.variants())
        .extracting(variant -> variant.requests().getFirst().http().shown())
        .containsExactly("GET /a/${uuid}", "GET /b/${uuid}");
  }

  @Test
  void filesChecksAndServicesArePrivate() {
    assertThat(new ScenarioSource(read(SHOP)).stored().toString())
        .contains("redis-server", "$.state", "/orders/${id}")
        .doesNotContain("people.csv", "hunter2", "placed", "--port");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Bearer ${token}  | Bearer ${tokn}   | 17 | unknown variable 'tokn' (did you mean 'token'?)
          Bearer ${token}  | Bearer ${id}     | 17 | unknown variable 'id'
          path: /orders,   | `path: "/${id}",` | 23 | unknown variable 'id'
          /people/${people | /people/${person | 16 | people.COLUMN
          random:1..500    | random:9..1      | 18 | the lower first
          random:1..500    | random           | 18 | as in ${random:1..500}
          {id: $.id}       | {uuid: $.id}     | 23 | already has a meaning
          {id: $.id}       | {id: id}         | 23 | is not a JSON path
          {id: $.id}       | `{id: "$.a[?("}` | 23 | is not a JSON path
          {id: $.id}       | `{id: {regex: "("}}` | 23 | is not a regular expression
          {id: $.id}       | `{id: {header: a, cookie: b}}` | 23 | one of {header: NAME}
          name: read       | name: Create     | 24 | two parts are called
          name: order      | name: track/read | 21 | two requests are called 'track/read'
          min-size: 1kB    | min-size: 10     | 20 | unit
          contains: hunter2 | contains: ''    | 20 | every body holds the empty text
          status: 201      | method: HEAD     | 14 | has no body to check
          Content-Type: application/json | Accept-Encoding: br | 14 | only by gzip
          people.csv}      | `people.csv, more: a.csv}` | 9 | no request uses a column
          people.csv}      | `{file: a, order: odd}}`   | 9 | unknown order 'odd'
          --cache=${cache  | --cache=${cach   |  4 | did you mean 'cache.port'
          name: cache      | name: postgres   |  7 | is taken
          ./clean-up.sh    | ./a ${port}      |  8 | known only in
          "${postgres}"    | none             |  1 | ${postgres} use PostgreSQL
          """)
  void namesTheLineAndTheCause(String good, String bad, int line, String cause) {
    refusal(edited(SHOP, good, bad)).startsWith("s.yaml:" + line + ": ").contains(cause);
  }
}
