CREATE TABLE result USING parquet LOCATION '${OUT}' AS
SELECT * FROM lineitem ORDER BY l_shipdate, l_extendedprice DESC, l_orderkey, l_linenumber;
