COPY (
  SELECT l_partkey, l_suppkey, l_orderkey, l_shipdate, l_extendedprice, l_comment
  FROM (
    SELECT *, row_number() OVER (
      PARTITION BY l_partkey, l_suppkey ORDER BY l_shipdate DESC, l_orderkey, l_linenumber) AS age
    FROM lineitem) numbered
  WHERE age = 1
) TO '${OUT}/rows.parquet' (FORMAT parquet);
