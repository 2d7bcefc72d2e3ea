COPY (
  FROM read_csv('${DATA}/lineitem_csv/*.csv', header = true, types = {
    'l_quantity': 'DECIMAL(12,2)', 'l_extendedprice': 'DECIMAL(12,2)',
    'l_discount': 'DECIMAL(12,2)', 'l_tax': 'DECIMAL(12,2)'})
) TO '${OUT}/rows.parquet' (FORMAT parquet);
