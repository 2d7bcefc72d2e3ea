package io.nightjar.runtime.format.parquet;

import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Storage;
import io.nightjar.runtime.vector.Vector;
import java.io.IOException;
import java.util.function.UnaryOperator;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * The data pages of one leaf, each opened into decoders of levels and of values of the declared
 * type.
 */
final class LeafPages {
  /** Levels that can only be 0 have no decoder. */
  record Page(
      @Nullable HybridDecoder repetitions,
      @Nullable HybridDecoder definitions,
      ValueDecoder values) {}

  private final FileColumn leaf;
  private final SchemaElement element;
  private final UnaryOperator<Vector> conversion;
  private final boolean pointsIntoPages;
  private final PageReader pages;
  private PageHeader header = new PageHeader();
  private @Nullable Vector dictionary;
  private long valuesLeft;

  LeafPages(ParquetInput input, String path, FileColumn leaf, DataType declared) {
    this.leaf = leaf;
    this.element = leaf.element();
    this.conversion = LeafTypes.conversion(input.file(), path, leaf, declared);
    this.pointsIntoPages = declared.storage() == Storage.BYTES;
    this.pages = new PageReader(input);
  }

  void start(RowGroup group) {
    pages.start(group.columns.get(leaf.chunk()).meta_data);
    valuesLeft = group.columns.get(leaf.chunk()).meta_data.num_values;
    dictionary = null;
  }

  boolean hasNext() {
    return valuesLeft > 0;
  }

  /** Moves to the next data page that has entries, NULLs included, and says how many. */
  int next() throws IOException {
    do {
      header = pages.nextHeader();
      if (header.isSetDictionary_page_header()) {
        int size = header.dictionary_page_header.num_values;
        if (size > header.uncompressed_page_size && element.type != Type.BOOLEAN) {
          throw new IllegalStateException("a dictionary has more entries than bytes");
        }
        dictionary =
            conversion.apply(
                PlainDecoders.create(element, pages.body(header, pointsIntoPages)).read(size));
      }
    } while (entries() <= 0);
    valuesLeft -= entries();
    return entries();
  }

  private int entries() {
    if (header.isSetData_page_header()) {
      return header.data_page_header.num_values;
    }
    return header.isSetData_page_header_v2() ? header.data_page_header_v2.num_values : 0;
  }

  Page open() throws IOException {
    boolean version1 = header.isSetData_page_header();
    Encoding encoding =
        version1 ? header.data_page_header.encoding : header.data_page_header_v2.encoding;
    boolean coded = encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY;
    PageBytes body = pages.body(header, pointsIntoPages && !coded);
    HybridDecoder repetitions;
    HybridDecoder definitions;
    if (version1) {
      repetitions =
          prefixedLevels(
              body, leaf.repetition(), header.data_page_header.repetition_level_encoding);
      definitions =
          prefixedLevels(
              body, leaf.definition(), header.data_page_header.definition_level_encoding);
    } else {
      repetitions =
          levels(
              body.slice(header.data_page_header_v2.repetition_levels_byte_length),
              leaf.repetition());
      definitions =
          levels(
              body.slice(header.data_page_header_v2.definition_levels_byte_length),
              leaf.definition());
    }
    if (!coded) {
      return new Page(
          repetitions, definitions, new Converted(physicalValues(encoding, body), conversion));
    }
    if (dictionary == null) {
      throw new IllegalStateException("a column lacks its dictionary");
    }
    return new Page(repetitions, definitions, new DictionaryDecoder(dictionary, body));
  }

  private static @Nullable HybridDecoder prefixedLevels(
      PageBytes body, int max, Encoding encoding) {
    if (max > 0 && encoding != Encoding.RLE) {
      throw new IllegalStateException(
          "levels in the retired " + encoding + " encoding are not supported");
    }
    return max == 0 ? null : levels(body.lengthPrefixedSlice(), max);
  }

  private static @Nullable HybridDecoder levels(PageBytes bytes, int max) {
    return max == 0 ? null : new HybridDecoder(bytes, HybridDecoder.widthOf(max));
  }

  private ValueDecoder physicalValues(Encoding encoding, PageBytes body) {
    return switch (body.position == body.end ? Encoding.PLAIN : encoding) {
      case PLAIN -> PlainDecoders.create(element, body);
      case RLE -> CompactDecoders.runLengthBooleans(body);
      case DELTA_BINARY_PACKED -> CompactDecoders.deltaIntegers(element, body, entries());
      case DELTA_LENGTH_BYTE_ARRAY -> CompactDecoders.deltaLengths(body, entries());
      case DELTA_BYTE_ARRAY -> CompactDecoders.deltaPrefixes(body, entries());
      case BYTE_STREAM_SPLIT -> CompactDecoders.byteStreamSplit(element, body);
      default -> throw new IllegalStateException("the " + encoding + " encoding is not supported");
    };
  }

  private record Converted(ValueDecoder physical, UnaryOperator<Vector> conversion)
      implements ValueDecoder {
    @Override
    public Vector read(int count) {
      return conversion.apply(physical.read(count));
    }

    @Override
    public Vector gather(int count, int[] positions, int picks) {
      return conversion.apply(physical.gather(count, positions, picks));
    }

    @Override
    public void skip(int count) {
      physical.skip(count);
    }
  }
}
