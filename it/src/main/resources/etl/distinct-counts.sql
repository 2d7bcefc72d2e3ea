SELECT l_shipmode, count(DISTINCT l_orderkey) AS shipped, count(DISTINCT l_partkey) AS parts,
  count(DISTINCT l_suppkey) AS suppliers, count(DISTINCT l_shipdate) AS days,
  count(DISTINCT l_extendedprice) AS prices
FROM lineitem GROUP BY l_shipmode ORDER BY l_shipmode;
