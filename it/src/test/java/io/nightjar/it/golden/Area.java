package io.nightjar.it.golden;

import java.util.Arrays;
import java.util.Optional;

/** The subjects that golden files are counted under. A file belongs to the first that matches. */
enum Area {
  SUBQUERIES("subquery/.*"),
  JOINS("(?!join-asof|join-nearest).*join.*(?<!arrayJoin)|pred-pushdown|table-aliases"),
  WINDOWS("window.*|qualify|postgreSQL/window_part.|typeCoercion/native/windowFrameCoercion"),
  GROUPING(
      "group-.*|grouping_set|having.*|count|(un)?pivot|column-resolution-aggregate|name-precedence.*|postgreSQL/(groupingsets|aggregates_part.|select_having|select_implicit)"),
  COMMON_TABLES("cte|cte-(nested|command|with.*)|postgreSQL/with"),
  SET_OPERATIONS(
      "(union|except|intersect).*|set-operations.*|postgreSQL/union|typeCoercion/native/widen.*"),
  SELECT(
      "order-by.*|limit|inline-table|selectExcept|struct|generators.*|table-valued-functions|null-.*|alias-resolution.*|column-resolution-sort|extract-value-resolution.*|replacing-missing.*|postgreSQL/(select|select_distinct|limit|case)"),
  CASTS(
      "cast|try_cast|comparator|operators|literals|typeCoercion/native/(?!decimal).*|postgreSQL/(boolean|int.|float.)"),
  DECIMALS(
      "decimalArithmeticOperations|ceil-floor.*|math|typeCoercion/native/decimalPrecision|postgreSQL/numeric"),
  STRINGS("string-functions|regexp-functions|i?like.*|url-functions|postgreSQL/(strings|text)"),
  DATES(
      "date|timestamp|timestamp-(ltz|ntz)|interval|extract|datetime-(parsing|formatting|special)(-invalid)?|postgreSQL/(date|timestamp|interval)"),
  ARRAYS_AND_MAPS("array|map|higher-order-functions|try_element_at"),
  JSON("json-functions");

  private final String files;

  Area(String files) {
    this.files = files;
  }

  static Optional<Area> of(String file) {
    return file.matches("(udf|nonansi)/.*")
        ? Optional.empty()
        : Arrays.stream(values()).filter(area -> file.matches(area.files)).findFirst();
  }
}
