package io.nightjar.runtime.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.format.FileFormat;
import io.nightjar.runtime.format.ReadRequest;
import io.nightjar.runtime.format.Statistics;
import io.nightjar.runtime.format.io.Filters;
import io.nightjar.runtime.format.io.Options;
import io.nightjar.runtime.format.io.OutputBuffer;
import io.nightjar.runtime.format.io.SampleStatistics;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSink;
import io.nightjar.runtime.vector.BatchSource;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** What the formats of lines share: splits, compression, encodings and estimates. */
public abstract class TextFormat implements FileFormat {
  protected final TextOptions text;
  private final String extension;

  protected TextFormat(Options options, String extension) {
    this.text = TextOptions.of(options);
    this.extension = extension;
  }

  protected abstract RecordReader reader(
      Configuration configuration, ReadRequest request, TextOptions options) throws IOException;

  /** It may put a header in the buffer at once. */
  protected abstract RowEncoder encoder(
      List<Field> schema, DateTimeOptions dateTimes, OutputBuffer output) throws IOException;

  @Override
  public boolean isSplittable(DataFile file) {
    return TextInput.isSeekable(file, text);
  }

  @Override
  public BatchSource open(Configuration configuration, ReadRequest request) throws IOException {
    return Filters.apply(request, () -> reader(configuration, request, text));
  }

  @Override
  public Statistics statistics(
      Configuration configuration, List<DataFile> files, List<Field> schema, Session session)
      throws IOException {

    // A bad value fails only a query that reads it.
    TextOptions lenient =
        new TextOptions(TextOptions.Mode.PERMISSIVE, text.charset(), text.lineEnd(), text.all());
    return SampleStatistics.ofLargest(
        files,
        schema,
        file -> {
          try (RecordReader reader =
              reader(configuration, ReadRequest.whole(file, schema, session), lenient)) {
            Batch rows = requireNonNull(reader.next());
            return new SampleStatistics.Sample(
                rows,
                rows.size() * (double) file.length() / Math.max(1, reader.lines.storedBytesUsed()));
          }
        });
  }

  @Override
  public String fileSuffix() {
    return extension + TextCompression.of(text.all()).suffix;
  }

  @Override
  public BatchSink create(OutputStream output, List<Field> schema, Session session)
      throws IOException {
    checkSchema(schema);
    OutputBuffer buffer = new OutputBuffer();
    RowEncoder encoder = encoder(schema, DateTimeOptions.of(text.all(), session.zone()), buffer);
    OutputStream compressed = TextCompression.of(text.all()).compress(output);
    return new LineWriter(
        text.charset().equals(UTF_8) ? compressed : transcode(compressed),
        buffer,
        encoder,
        text.lineEnd());
  }

  /** The stream is given whole lines, so no character is cut in two. */
  private OutputStream transcode(OutputStream output) {
    Writer writer = new OutputStreamWriter(output, text.charset().newEncoder());
    return new OutputStream() {
      @Override
      public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
      }

      @Override
      public void write(byte[] data, int start, int length) throws IOException {
        try {
          writer.write(new String(data, start, length, UTF_8));
        } catch (CharacterCodingException e) {
          throw new UserException(
              "a value has a character that the encoding "
                  + text.charset()
                  + " lacks; write UTF-8 instead",
              e);
        }
      }

      @Override
      public void close() throws IOException {
        writer.close();
      }
    };
  }
}
