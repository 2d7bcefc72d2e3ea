package io.nightjar.compiler.bind;

import io.nightjar.catalog.TableSnapshot;
import io.nightjar.compiler.algebra.Algebra;
import io.nightjar.compiler.parse.Sql;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.format.FormatSpec;
import io.nightjar.runtime.format.Statistics;
import io.nightjar.runtime.statistics.Distribution;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A few tables without rows, and views, for queries to be bound against. */
final class Shop implements Environment {
  private static final DataType ADDRESS =
      DataType.struct(List.of(new Field("city", DataType.STRING), new Field("zip", DataType.INT)));

  private final Map<String, Entry> entries = new TreeMap<>();

  Shop() {
    table(
        "orders",
        new Field("id", DataType.BIGINT),
        new Field("customer_id", DataType.INT),
        new Field("amount", DataType.decimal(8, 2)),
        new Field("placed", DataType.DATE));
    table(
        "customers",
        new Field("id", DataType.INT),
        new Field("name", DataType.STRING),
        new Field("address", ADDRESS),
        new Field("tags", DataType.array(DataType.STRING)),
        new Field("traits", DataType.map(DataType.STRING, DataType.INT)));
  }

  Shop withView(String name, String sql) {
    entries.put(name, new ViewEntry(List.of("shop", name), Sql.query(sql), List.of(), this));
    return this;
  }

  BoundQuery bind(String sql) {
    return QueryBinder.bind(Sql.query(sql), this, new Algebra(session()));
  }

  @Override
  public Session session() {
    return Session.DEFAULT;
  }

  @Override
  public Optional<Entry> relation(List<String> name) {
    return Optional.ofNullable(entries.get(Lists.last(name)));
  }

  @Override
  public Collection<String> relationNames(List<String> name) {
    return entries.keySet();
  }

  @Override
  public Optional<Expr.Literal> parameter(String name) {
    return Optional.empty();
  }

  @Override
  public String currentDatabase() {
    return "shop";
  }

  private void table(String name, Field... columns) {
    entries.put(name, new TableEntry(List.of("shop", name), new Empty(name, List.of(columns))));
  }

  private record Empty(String name, List<Field> storedColumns) implements TableSnapshot {
    @Override
    public FormatSpec format() {
      return FormatSpec.of("parquet");
    }

    @Override
    public List<Field> partitionColumns() {
      return List.of();
    }

    @Override
    public List<Slice> slices() {
      return List.of();
    }

    @Override
    public Statistics statistics(List<DataFile> files, Session session) {
      Statistics.Column unknown = new Statistics.Column(0, 0, Double.NaN, Double.NaN, 0);
      return new Statistics(0, Collections.nCopies(storedColumns.size(), unknown));
    }

    @Override
    public Distribution sample(List<DataFile> files, int column, Session session) {
      return Distribution.UNKNOWN;
    }

    @Override
    public List<DataFile> files(Slice slice) {
      return List.of();
    }
  }
}
