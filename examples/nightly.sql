-- A coffee wholesaler's nightly load: the order service's JSON events and two CSV exports become
-- a Parquet table of one day's sales by country and category.
-- Variables: DATA, the folder of inputs; OUT, the table's folder; DAY, the day to load.

CREATE TEMPORARY VIEW customer_changes (customer_id INT, name STRING, country STRING, updated_at TIMESTAMP)
USING csv OPTIONS (path '${DATA}/customers', header 'true');

CREATE TEMPORARY VIEW products (sku STRING, title STRING, category STRING, unit_price DECIMAL(8,2))
USING csv OPTIONS (path '${DATA}/products', header 'true');

CREATE TEMPORARY VIEW order_events (
  order_id BIGINT, customer_id INT, event_time TIMESTAMP, status STRING,
  items ARRAY<STRUCT<sku: STRING, quantity: INT>>)
USING json OPTIONS (path '${DATA}/orders');

-- The export holds every version of a customer.
CREATE TEMPORARY VIEW customers AS
SELECT customer_id, country
FROM (
  SELECT *, row_number() OVER (PARTITION BY customer_id ORDER BY updated_at DESC) AS age
  FROM customer_changes)
WHERE age = 1;

-- Events may be delivered twice, and an order may be amended or cancelled: its last event counts.
CREATE TEMPORARY VIEW order_lines AS
SELECT order_id, customer_id, item.sku, item.quantity
FROM (
  SELECT *, row_number() OVER (PARTITION BY order_id ORDER BY event_time DESC) AS age
  FROM order_events
  WHERE to_date(event_time) = DATE '${DAY}') latest
LATERAL VIEW explode(items) lines AS item
WHERE age = 1 AND status <> 'cancelled';

CREATE TABLE IF NOT EXISTS daily_sales (
  country STRING, category STRING, orders BIGINT, revenue DECIMAL(12,2), share_of_day DECIMAL(4,1))
PARTITIONED BY (day DATE)
STORED AS PARQUET LOCATION '${OUT}';

-- Replaces that day's partition and no other, so the script can be run again.
INSERT OVERWRITE TABLE daily_sales PARTITION (day = '${DAY}')
SELECT country, category, orders, revenue, round(100 * revenue / sum(revenue) OVER (), 1)
FROM (
  SELECT coalesce(c.country, 'unknown') AS country, p.category,
    count(DISTINCT l.order_id) AS orders, sum(l.quantity * p.unit_price) AS revenue
  FROM order_lines l
  JOIN products p ON p.sku = l.sku
  LEFT JOIN customers c ON c.customer_id = l.customer_id
  GROUP BY 1, 2);

SELECT day, country, category, orders, revenue, share_of_day
FROM daily_sales
WHERE day = DATE '${DAY}'
ORDER BY revenue DESC, country
LIMIT 5;
