COPY (
  SELECT l_orderkey, l_linenumber,
    upper(trim(l_comment)) AS shouted,
    concat_ws('/', lower(l_shipmode), substr(l_shipinstruct, 1, 4), lpad(cast(l_suppkey AS STRING), 8, '0')) AS route,
    replace(l_comment, 'the', 'a') AS reworded,
    regexp_extract(l_comment, '([a-z]+)ly', 1) AS manner,
    strftime(l_shipdate, '%Y/%m') AS ship_month,
    l_receiptdate - l_shipdate AS days_in_transit,
    last_day(l_commitdate) AS due,
    year(l_shipdate) * 10 + quarter(l_shipdate) AS ship_quarter
  FROM lineitem
) TO '${OUT}/rows.parquet' (FORMAT parquet);
