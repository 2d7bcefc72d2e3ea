package io.nightjar.runtime.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.nightjar.runtime.format.ReadRequest;
import io.nightjar.runtime.format.text.RecordReader;
import io.nightjar.runtime.format.text.TextOptions;
import io.nightjar.runtime.vector.BatchBuilder;
import java.io.CharConversionException;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Reads the rows of JSON text: its objects, and the objects in its outermost arrays. */
abstract class JsonRecords extends RecordReader {
  private final JsonFactory syntax;
  private final boolean multiLine;
  private @Nullable JsonParser current;

  JsonRecords(
      Configuration configuration, ReadRequest request, TextOptions options, JsonFactory syntax)
      throws IOException {
    super(configuration, request, options);
    this.syntax = syntax;
    this.multiLine = options.all().flag("multiLine", false);
  }

  /** Reads the object that starts at the current token, and gives its row. */
  abstract List<? extends @Nullable Object> readObject(JsonParser parser) throws IOException;

  @Override
  protected final void readRecord(BatchBuilder batch) throws IOException {
    boolean more = multiLine;
    while (more) {
      more = lines.extend();
    }
    if (lines.isBlank()) {
      return;
    }
    try (JsonParser parser =
        syntax.createParser(lines.data(), lines.start(), lines.end() - lines.start())) {
      current = parser;
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token == JsonToken.START_OBJECT) {
          batch.appendRow(readObject(parser));
        } else if (token != JsonToken.END_ARRAY
            && (token != JsonToken.START_ARRAY
                || parser.getParsingContext().getNestingDepth() > 1)) {
          throw new JsonParseException(parser, "a row must be an object");
        }
      }
    } catch (JsonProcessingException | CharConversionException e) {
      malformed(
          describe(
              e instanceof JsonProcessingException syntaxError
                  ? syntaxError.getOriginalMessage()
                  : e.toString()));
      batch.appendRow(Collections.nCopies(columns.size(), null));
    }
  }

  @Override
  protected final int linesIntoRecord() {
    return multiLine && current != null ? current.currentLocation().getLineNr() - 1 : 0;
  }

  private String describe(String parserMessage) {
    String cause =
        parserMessage.replaceAll(
            "(?s)( \\(start marker|: was expecting|: expected a valid|: enable `|\n).*", "");
    if (cause.contains("UTF-8")) {
      return "the text is not UTF-8; set the option encoding, for example to 'windows-1252'";
    }
    if (cause.contains("ALLOW_COMMENTS")) {
      return "the text has a comment; set allowComments = 'true'";
    }
    if (multiLine) {
      return "the text is not JSON (" + cause + ")";
    }
    return quote(lines.text())
        + " is not a JSON object ("
        + cause
        + ")"
        + (cause.contains("end-of-input") ? "; if objects span lines, set multiLine = 'true'" : "");
  }
}
