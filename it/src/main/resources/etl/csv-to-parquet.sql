CREATE TEMPORARY VIEW lineitem_csv (
  l_orderkey BIGINT, l_partkey BIGINT, l_suppkey BIGINT, l_linenumber INT,
  l_quantity DECIMAL(12,2), l_extendedprice DECIMAL(12,2), l_discount DECIMAL(12,2),
  l_tax DECIMAL(12,2), l_returnflag STRING, l_linestatus STRING, l_shipdate DATE,
  l_commitdate DATE, l_receiptdate DATE, l_shipinstruct STRING, l_shipmode STRING, l_comment STRING)
USING csv OPTIONS (path '${DATA}/lineitem_csv', header 'true');
CREATE TABLE result USING parquet LOCATION '${OUT}' AS SELECT * FROM lineitem_csv;
