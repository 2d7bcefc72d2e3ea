COPY (
  SELECT * FROM lineitem ORDER BY l_shipdate, l_extendedprice DESC, l_orderkey, l_linenumber
) TO '${OUT}/rows.parquet' (FORMAT parquet);
