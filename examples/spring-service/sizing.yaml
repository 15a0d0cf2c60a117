# The shop with and without tracing. docs/decide.md goes from its traces to a decision.
name: shop
server: {cores: 1}
rounds: 1
backend:
  setup:
    - create table product (sku text primary key, name text not null, price numeric not null)
    - >
      insert into product
      select 'SKU-' || 100000 + n, 'Item ' || n, 19.99 + n % 80 from generate_series(1, 100000) as n
    - >
      create table orders (id bigserial primary key, key uuid unique not null, customer text not null,
      sku text not null references product, quantity int not null, state text not null default 'placed')
contenders:
  - name: shop
    build: [mvn, -q, package]
    command: [java, -jar, target/app.jar, "--server.port=${port}", --spring.profiles.active=shop]
    env: {DATABASE_URL: "jdbc:${postgres}", SHOP_PASSWORD: example}
    ready: /ready
  - name: traced
    build: >
      mvn -q package dependency:copy -DoutputDirectory=target -Dmdep.stripVersion
      -Dartifact=io.opentelemetry.javaagent:opentelemetry-javaagent:2.34.0
    command:
      - sh
      - -c
      - >
        exec java -javaagent:target/opentelemetry-javaagent.jar -jar target/app.jar
        --server.port=${port} --spring.profiles.active=shop > target/traced.log
    env:
      DATABASE_URL: "jdbc:${postgres}"
      SHOP_PASSWORD: example
      OTEL_SERVICE_NAME: shop
      OTEL_TRACES_EXPORTER: experimental-otlp/stdout
      OTEL_METRICS_EXPORTER: none
      OTEL_LOGS_EXPORTER: none
    ready: /ready
data: {products: products.csv}
prepare:
  - http:
      path: /login
      headers: {Content-Type: application/json}
      body: '{"user": "bench", "password": "example"}'
    capture: {token: $.token}
requests:
  - {name: browse, weight: 4, http: "/products/${products.sku}"}
  - {name: quote, weight: 3, http: "/quotes/${random:1..9999}"}
  - name: order
    http:
      path: /orders
      headers: {Authorization: "Bearer ${token}", Content-Type: application/json}
      body: '{"key": "${uuid}", "sku": "${products.sku}", "quantity": ${random:1..5}}'
      status: 201
load: {rate: 3000, duration: 10s} # a busy hour
