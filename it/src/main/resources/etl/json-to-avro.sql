CREATE TEMPORARY VIEW orders_json (
  o_orderkey BIGINT, o_custkey BIGINT, o_orderstatus STRING, o_totalprice DECIMAL(12,2),
  o_orderdate DATE, o_orderpriority STRING, o_clerk STRING, o_shippriority INT, o_comment STRING)
USING json OPTIONS (path '${DATA}/orders_json');
CREATE TABLE result USING avro LOCATION '${OUT}' AS SELECT * FROM orders_json;
SELECT count(*), sum(o_orderkey + o_custkey), sum(o_totalprice), max(o_orderdate),
  sum(length(o_comment)), max(o_clerk)
FROM result;
