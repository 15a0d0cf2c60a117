name: shop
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
data: {products: products.csv}
prepare:
  - http:
      path: /login
      headers: {Content-Type: application/json}
      body: '{"user": "bench", "password": "example"}'
    capture: {token: $.token}
requests:
  - name: browse
    weight: 4
    http:
      path: /products/${products.sku}
      check: {json: {$.name: "${products.name}"}}
  - name: order
    flow:
      - name: place
        http:
          path: /orders
          headers: {Authorization: "Bearer ${token}", Content-Type: application/json}
          body: '{"key": "${uuid}", "sku": "${products.sku}", "quantity": ${random:1..5}}'
          status: 201
        capture: {id: $.id}
      - name: read
        http:
          path: /orders/${id}
          headers: {Authorization: "Bearer ${token}"}
          check: {json: {$.state: placed, $.sku: "${products.sku}"}}
load: {users: 16, duration: 3s}
