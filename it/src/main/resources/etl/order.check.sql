SELECT count(*), sum(hash(place, CAST(written AS VARCHAR)))
FROM (SELECT row_number() OVER () AS place, written FROM read_parquet('${OUT}/*.parquet') written);
