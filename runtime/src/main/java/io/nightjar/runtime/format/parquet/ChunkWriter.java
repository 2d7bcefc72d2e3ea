package io.nightjar.runtime.format.parquet;

import io.nightjar.runtime.format.io.LittleEndian;
import io.nightjar.runtime.format.io.OutputBuffer;
import io.nightjar.runtime.format.parquet.PageWriter.StoredPage;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.Vector;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Encodes one leaf of one row group: through a dictionary while that pays, and plainly after. */
final class ChunkWriter {
  private static final int PAGE_ENTRIES = 8 * Batch.TARGET_ROWS;
  private static final int PAGE_BYTES = 1 << 20;
  private static final int DICTIONARY_BYTES = 1 << 20;

  private final FileColumn leaf;
  private final Type type;
  private final PageWriter pageWriter;
  private final BoundsBuilder bounds;

  // The open page.
  private final HybridEncoder repetitions = new HybridEncoder();
  private final HybridEncoder definitions = new HybridEncoder();
  private final HybridEncoder codes = new HybridEncoder();
  private final OutputBuffer plain = new OutputBuffer();
  private int[] scratch = {};

  private @Nullable DictionaryBuilder dictionary;
  private @Nullable StoredPage dictionaryPage;
  private final List<StoredPage> pages = new ArrayList<>();
  private int codedPages;
  private long storedBytes;
  private long entries;
  private long values;

  ChunkWriter(FileColumn leaf, PageWriter pageWriter) {
    this.leaf = leaf;
    this.type = leaf.element().type;
    this.pageWriter = pageWriter;
    this.bounds = new BoundsBuilder(leaf);
    if (type != Type.BOOLEAN && type != Type.FIXED_LEN_BYTE_ARRAY) {
      dictionary = new DictionaryBuilder(leaf.type().storage());
    }
  }

  HybridEncoder repetitions() {
    return repetitions;
  }

  HybridEncoder definitions() {
    return definitions;
  }

  /** Roughly the memory that the chunk holds. */
  long sizeInBytes() {
    return storedBytes
        + plain.size()
        + (long) Integer.BYTES * codes.size()
        + (dictionary == null ? 0 : dictionary.sizeInBytes());
  }

  /** Takes the values, without NULLs, of whole rows whose levels have just been added. */
  void write(Vector present) throws IOException {
    values += present.size();
    if (dictionary == null) {
      writePlain(present);
    } else {
      if (scratch.length < present.size()) {
        scratch = new int[present.size()];
      }
      dictionary.encode(present, scratch);
      codes.add(scratch, present.size());
    }
    if (definitions.size() >= PAGE_ENTRIES || plain.size() >= PAGE_BYTES || isDictionaryFull()) {
      finishPage();
    }
  }

  private boolean isDictionaryFull() {
    return dictionary != null && dictionary.sizeInBytes() > DICTIONARY_BYTES;
  }

  private void writePlain(Vector present) {
    bounds.add(present);
    PlainEncoder.write(type, present, plain);
  }

  private void finishPage() throws IOException {
    if (dictionary != null && pages.isEmpty() && 3L * dictionary.size() >= 2L * codes.size()) {
      // Few values repeat.
      writePlain(dictionary.entries().take(codes.values(), codes.size()));
      codes.clear();
      dictionary = null;
    }
    int count = definitions.size();
    OutputBuffer body = pageWriter.begin();
    writeLevels(repetitions, leaf.repetition(), body);
    writeLevels(definitions, leaf.definition(), body);
    if (dictionary != null) {
      int width = Math.max(1, HybridDecoder.widthOf(dictionary.size() - 1));
      body.write(width);
      codes.drainTo(body, width);
      codedPages++;
    } else {
      if (type == Type.BOOLEAN) {
        PlainEncoder.packBooleans(plain);
      }
      plain.drainTo(body);
    }
    Encoding encoding = dictionary == null ? Encoding.PLAIN : Encoding.PLAIN_DICTIONARY;
    StoredPage page =
        pageWriter.finish(
            new PageHeader()
                .setType(PageType.DATA_PAGE)
                .setData_page_header(
                    new DataPageHeader(count, encoding, Encoding.RLE, Encoding.RLE)));
    pages.add(page);
    storedBytes += page.bytes().length;
    entries += count;
    if (isDictionaryFull()) {
      finishDictionary();
    }
  }

  private static void writeLevels(HybridEncoder levels, int max, OutputBuffer body) {
    if (max > 0) {
      int lengthAt = body.reserve(Integer.BYTES);
      levels.drainTo(body, HybridDecoder.widthOf(max));
      LittleEndian.putInt(body.data(), lengthAt, body.size() - lengthAt - Integer.BYTES);
    }
  }

  private void finishDictionary() throws IOException {
    if (dictionary != null) {
      Vector distinct = dictionary.entries();
      bounds.add(distinct);
      PlainEncoder.write(type, distinct, pageWriter.begin());
      dictionaryPage =
          pageWriter.finish(
              new PageHeader()
                  .setType(PageType.DICTIONARY_PAGE)
                  .setDictionary_page_header(
                      new DictionaryPageHeader(distinct.size(), Encoding.PLAIN_DICTIONARY)));
      dictionary = null;
    }
  }

  /** Writes the chunk, which lands at the given position of the file. */
  ColumnChunk finish(OutputStream output, long position, List<String> path) throws IOException {
    if (definitions.size() > 0) {
      finishPage();
    }
    int distinct = dictionary == null ? 0 : dictionary.size();
    finishDictionary();
    ColumnMetaData metadata =
        new ColumnMetaData(
            type,
            new ArrayList<>(List.of(Encoding.RLE)),
            path,
            pageWriter.codec(),
            entries,
            0,
            0,
            position);
    metadata.setStatistics(bounds.build(entries - values));
    if (distinct > 0) {
      metadata.statistics.setDistinct_count(distinct);
    }
    if (pages.size() > codedPages) {
      metadata.addToEncodings(Encoding.PLAIN);
      metadata.addToEncoding_stats(
          new PageEncodingStats(PageType.DATA_PAGE, Encoding.PLAIN, pages.size() - codedPages));
    }
    if (dictionaryPage != null) {
      metadata.addToEncodings(Encoding.PLAIN_DICTIONARY);
      metadata.addToEncoding_stats(
          new PageEncodingStats(PageType.DICTIONARY_PAGE, Encoding.PLAIN_DICTIONARY, 1));
      metadata.addToEncoding_stats(
          new PageEncodingStats(PageType.DATA_PAGE, Encoding.PLAIN_DICTIONARY, codedPages));
      metadata
          .setDictionary_page_offset(position)
          .setData_page_offset(position + dictionaryPage.bytes().length);
      pages.add(0, dictionaryPage);
    }
    for (StoredPage page : pages) {
      output.write(page.bytes());
      metadata.total_compressed_size += page.bytes().length;
      metadata.total_uncompressed_size += page.uncompressedBytes();
    }
    return new ColumnChunk(0).setMeta_data(metadata);
  }
}
