SELECT count(*), sum(hash(CAST(written AS VARCHAR))) FROM read_parquet('${OUT}/*.parquet') written;
