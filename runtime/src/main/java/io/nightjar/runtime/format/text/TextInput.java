package io.nightjar.runtime.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.format.io.StoredBytes;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Locale;
import org.apache.commons.io.input.ReaderInputStream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** A text file as UTF-8, whatever its compression and encoding. */
public final class TextInput extends InputStream {
  private final DataFile file;
  private final Charset charset;
  private final TextCompression compression;
  private final StoredBytes stored;
  private @Nullable InputStream decoded;

  public TextInput(Configuration configuration, DataFile file, TextOptions options)
      throws IOException {
    this.file = file;
    this.charset = options.charset();
    this.compression = file.length() == 0 ? TextCompression.NONE : TextCompression.of(file);
    this.stored = new StoredBytes(configuration, file);
  }

  /** Whether positions in the text are positions in the file. */
  static boolean isSeekable(DataFile file, TextOptions options) {
    return options.charset().equals(UTF_8) && TextCompression.of(file) == TextCompression.NONE;
  }

  void seek(long position) throws IOException {
    stored.seek(position);
  }

  long storedBytesRead() {
    return stored.position();
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return readNBytes(one, 0, 1) == 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] target, int start, int length) throws IOException {
    try {
      if (decoded == null) {
        decoded = decode();
      }
      return decoded.read(target, start, length);
    } catch (CharacterCodingException e) {
      throw new UserException(
          "%s is not %s text; set the option encoding to the file's encoding"
              .formatted(file.path(), charset),
          e);
    } catch (IOException | RuntimeException e) {
      throw stored.blame(
          compression == TextCompression.NONE
              ? "text"
              : compression.name().toLowerCase(Locale.ROOT),
          e);
    }
  }

  private InputStream decode() throws IOException {
    InputStream bytes =
        compression == TextCompression.NONE
            ? stored
            : compression.decompress(new BufferedInputStream(stored));
    return charset.equals(UTF_8)
        ? bytes
        : ReaderInputStream.builder()
            .setReader(new InputStreamReader(bytes, charset.newDecoder()))
            .setCharset(UTF_8)
            .get();
  }

  @Override
  public void close() throws IOException {
    (decoded == null ? stored : decoded).close();
  }
}
