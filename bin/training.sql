-- The launchers run this once after a build, and archive the classes that it loads.
CREATE DATABASE shop;
USE shop;
SET day = 2026-03-01;

CREATE TABLE customers USING csv OPTIONS (header 'true') AS
SELECT id, concat('Customer ', id) AS name, CASE WHEN id % 2 = 0 THEN 'north' ELSE 'south' END AS region
FROM range(100);

CREATE TABLE orders (id BIGINT, customer INT, amount DECIMAL(12, 2), weight DOUBLE, note STRING, due DATE)
PARTITIONED BY (day STRING) STORED AS PARQUET;

INSERT OVERWRITE TABLE orders PARTITION (day)
SELECT id, CAST(id % 100 AS INT), CAST(id / 7 AS DECIMAL(12, 2)), id * 0.5, substr(upper(concat('note ', id)), 1, 6),
       date_add(DATE '2026-01-01', CAST(id % 90 AS INT)), if(id % 3 = 0, '2026-03-01', '2026-03-02')
FROM range(400000);

CREATE TABLE notes (id BIGINT, note STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t';
INSERT INTO notes VALUES (1, 'first'), (2, NULL);
CREATE TABLE events USING json AS SELECT id, note, current_timestamp() AS seen FROM notes;
CREATE TABLE archive STORED AS AVRO AS SELECT * FROM events;

CREATE TEMPORARY VIEW totals AS
SELECT c.region, c.name, sum(o.amount * (1 - 0.05)) AS total, avg(o.weight) AS weight, count(*) AS orders,
       min(o.due) AS first_due, max(o.note) AS note
FROM orders o JOIN customers c ON o.customer = c.id LEFT JOIN archive a ON a.id = c.id
WHERE o.day = '2026-03-01' AND o.due BETWEEN DATE '2026-01-01' AND DATE '2026-01-01' + INTERVAL '2' MONTH
  AND o.note LIKE 'NOTE%' AND c.region IN ('north', 'south')
GROUP BY c.region, c.name
HAVING count(*) > 1;

SELECT name, round(total, 1), row_number() OVER (PARTITION BY region ORDER BY total DESC) AS place
FROM totals ORDER BY total DESC, name LIMIT 5;

WITH large AS (SELECT * FROM orders WHERE amount > (SELECT avg(amount) FROM orders))
SELECT year(due) AS y, count(DISTINCT customer) AS n FROM large l
WHERE EXISTS (SELECT 1 FROM customers c WHERE c.id = l.customer) AND id NOT IN (SELECT id FROM notes)
GROUP BY year(due)
UNION ALL
SELECT 0, coalesce(max(id), 0) FROM events
ORDER BY y;

DROP TABLE IF EXISTS notes;
