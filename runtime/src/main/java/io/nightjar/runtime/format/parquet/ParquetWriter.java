package io.nightjar.runtime.format.parquet;

import io.nightjar.runtime.format.io.OutputBuffer;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSink;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/** Writes one file. A row group is held in memory, compressed, until it is full. */
final class ParquetWriter implements BatchSink {
  static final int ROW_GROUP_ROWS = 1 << 20;
  private static final long ROW_GROUP_BYTES = 32L << 20;

  /**
   * Room for each column's page before compression, so that wide tables get sizable row groups too.
   */
  private static final long OPEN_PAGE_BYTES = 256 << 10;

  private static final long MAX_BUFFERED_BYTES = 128L << 20;

  /** Readers such as parquet-java trust statistics only from a writer named in this form. */
  private static final String CREATED_BY = "nightjar version 1.0.0 (build format-1)";

  private final OutputStream output;
  private final int rowGroupRows;
  private final SchemaWriter schema;
  private final FileColumn root;
  private final List<FileColumn> leaves;
  private final PageWriter pageWriter;
  private final List<RowGroup> groups = new ArrayList<>();
  private List<ChunkWriter> chunks = List.of();
  private long rowsInGroup;
  private long position = Integer.BYTES;
  private boolean closed;

  ParquetWriter(OutputStream output, List<Field> columns, CompressionCodec codec, int rowGroupRows)
      throws IOException {
    this.output = output;
    this.rowGroupRows = rowGroupRows;
    this.schema = new SchemaWriter(columns);
    this.root = SchemaReader.read(schema.elements(), JulianDates.NONE);
    this.leaves = root.leaves();
    this.pageWriter = new PageWriter(codec);
    OutputBuffer magic = new OutputBuffer();
    magic.writeIntLittleEndian(Footer.MAGIC);
    magic.drainTo(output);
  }

  @Override
  public void write(Batch batch) throws IOException {
    for (int from = 0; from < batch.size(); from += Batch.TARGET_ROWS) {
      writeSlice(batch.slice(from, Math.min(Batch.TARGET_ROWS, batch.size() - from)));
    }
  }

  private void writeSlice(Batch batch) throws IOException {
    if (rowsInGroup == 0) {
      chunks = leaves.stream().map(leaf -> new ChunkWriter(leaf, pageWriter)).toList();
    }
    for (int index = 0; index < root.children().size(); index++) {
      Shredder.write(root.children().get(index), batch.column(index), chunks);
    }
    rowsInGroup += batch.size();
    long bytes = 0;
    for (ChunkWriter chunk : chunks) {
      bytes += chunk.sizeInBytes();
    }
    if (rowsInGroup >= rowGroupRows
        || bytes
            >= Math.min(MAX_BUFFERED_BYTES, ROW_GROUP_BYTES + OPEN_PAGE_BYTES * leaves.size())) {
      finishGroup();
    }
  }

  private void finishGroup() throws IOException {
    RowGroup group = new RowGroup(new ArrayList<>(), 0, rowsInGroup).setFile_offset(position);
    for (FileColumn leaf : leaves) {
      ColumnChunk chunk = chunks.get(leaf.chunk()).finish(output, position, schema.pathOf(leaf));
      position += chunk.meta_data.total_compressed_size;
      group.total_byte_size += chunk.meta_data.total_uncompressed_size;
      group.addToColumns(chunk);
    }
    groups.add(group.setTotal_compressed_size(position - group.file_offset));
    chunks = List.of();
    rowsInGroup = 0;
  }

  @Override
  public void close() throws IOException {
    if (closed) {
      return;
    }
    closed = true;
    try (output) {
      if (rowsInGroup > 0) {
        finishGroup();
      }
      FileMetaData metadata =
          new FileMetaData(
                  1,
                  schema.elements(),
                  groups.stream().mapToLong(RowGroup::getNum_rows).sum(),
                  groups)
              .setCreated_by(CREATED_BY)
              .setColumn_orders(
                  Collections.nCopies(
                      leaves.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
      OutputBuffer footer = new OutputBuffer();
      Util.writeFileMetaData(metadata, footer);
      footer.writeIntLittleEndian(footer.size());
      footer.writeIntLittleEndian(Footer.MAGIC);
      footer.drainTo(output);
    }
  }
}
