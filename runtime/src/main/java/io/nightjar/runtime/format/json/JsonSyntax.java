package io.nightjar.runtime.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.nightjar.runtime.format.io.Options;

/** The leniencies of Spark's JSON options, as a parser factory. */
public final class JsonSyntax {
  private static final int MAX_DEPTH = 200;

  private JsonSyntax() {}

  public static JsonFactory of(Options options) {
    return new JsonFactoryBuilder()
        .configure(JsonReadFeature.ALLOW_SINGLE_QUOTES, options.flag("allowSingleQuotes", true))
        .configure(
            JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS, options.flag("allowNonNumericNumbers", true))
        .configure(JsonReadFeature.ALLOW_JAVA_COMMENTS, options.flag("allowComments", false))
        .configure(
            JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES,
            options.flag("allowUnquotedFieldNames", false))
        .configure(
            JsonReadFeature.ALLOW_LEADING_ZEROS_FOR_NUMBERS,
            options.flag("allowNumericLeadingZeros", false))
        .configure(
            JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER,
            options.flag("allowBackslashEscapingAnyCharacter", false))
        .configure(
            JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS,
            options.flag("allowUnquotedControlChars", false))
        .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
        .streamReadConstraints(
            StreamReadConstraints.builder()
                .maxNestingDepth(MAX_DEPTH)
                .maxStringLength(Integer.MAX_VALUE)
                .build())
        .build();
  }
}
