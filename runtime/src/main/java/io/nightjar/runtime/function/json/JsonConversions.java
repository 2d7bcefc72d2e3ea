package io.nightjar.runtime.function.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Expr.Literal;
import io.nightjar.runtime.format.FormatSpec;
import io.nightjar.runtime.format.io.Options;
import io.nightjar.runtime.format.io.OutputBuffer;
import io.nightjar.runtime.format.json.JsonEncoder;
import io.nightjar.runtime.format.json.JsonSyntax;
import io.nightjar.runtime.format.json.JsonTypes;
import io.nightjar.runtime.format.text.DateTimeOptions;
import io.nightjar.runtime.format.text.ValuePrinter;
import io.nightjar.runtime.function.define.Define;
import io.nightjar.runtime.function.define.Invocation;
import io.nightjar.runtime.function.kernel.Arguments;
import io.nightjar.runtime.function.kernel.CallSite;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.DataType.Kind;
import io.nightjar.runtime.vector.Bytes;
import io.nightjar.runtime.vector.BytesVector;
import io.nightjar.runtime.vector.Vector;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Converts between JSON text and typed values, with the code and options of JSON files. */
public final class JsonConversions {
  private JsonConversions() {}

  /** The binder reads the schema, and passes it as the type of a NULL. */
  @Define(
      value = "from_json(string, schema, map<string, string>=null)",
      doc =
          "Reads JSON by a schema such as 'id INT, tags ARRAY<STRING>', with the options of JSON files. What does not fit is NULL.")
  static Expr fromJsonRule(Invocation call) {
    if (!call.type(1).isNested()) {
      throw new UserException(
          "the schema of from_json must be a list of fields, or a STRUCT, ARRAY or MAP type");
    }
    requireStringKeys(call.type(1));
    return call.returning(call.type(1), call.argument(0), call.constant(2));
  }

  private static void requireStringKeys(DataType type) {
    if (type.kind() == Kind.MAP && type.keyType().kind() != Kind.STRING) {
      throw new UserException(
          "the keys of a JSON object are strings, so from_json cannot give " + type);
    }
    type.fields().forEach(field -> requireStringKeys(field.type()));
  }

  @Define(value = "from_json(string, any?)", internal = true)
  static @Nullable Object fromJson(CallSite site, Bytes json) {
    return site.state(Decoder.class, Decoder::new).decode(json);
  }

  private static final class Decoder {
    private final DataType type;
    private final JsonFactory syntax;
    private final boolean failsFast;
    private final TypedJsonReader values;
    private final @Nullable TypedJsonReader loneElement;
    private boolean unfit;

    Decoder(CallSite site) {
      Options options = options(site.call().arguments().get(1));
      DateTimeOptions dateTimes = DateTimeOptions.of(options, site.zone());
      type = site.type();
      syntax = JsonSyntax.of(options);
      failsFast =
          options
              .choice("mode", "PERMISSIVE", "PERMISSIVE", "FAILFAST")
              .equalsIgnoreCase("FAILFAST");
      Runnable onUnfit = () -> unfit = true;
      values = new TypedJsonReader(type, dateTimes, onUnfit);
      boolean structs = type.kind() == Kind.ARRAY && type.elementType().kind() == Kind.STRUCT;
      loneElement = structs ? new TypedJsonReader(type.elementType(), dateTimes, onUnfit) : null;
    }

    @Nullable Object decode(Bytes json) {
      unfit = false;
      Object value = JsonFunctions.read(syntax, json, this::read);
      if (value == null && json.toString().isBlank()) {
        return null;
      }
      if (failsFast && (unfit || value == null)) {
        throw new UserException(
            "from_json cannot read '"
                + json
                + "' as "
                + type
                + "; without mode FAILFAST it gives NULL");
      }
      return value == null && type.kind() == Kind.STRUCT
          ? Collections.nCopies(type.fields().size(), null)
          : value;
    }

    private @Nullable Object read(JsonParser parser) throws IOException {
      return loneElement != null && parser.isExpectedStartObjectToken()
          ? Collections.singletonList(loneElement.read(parser))
          : values.read(parser);
    }
  }

  @Define(
      value = "to_json(any, map<string, string>=null)",
      doc = "Writes a struct, array or map as JSON, with the options of JSON files.")
  static @Nullable Expr toJsonRule(Invocation call) {
    return call.type(0).isNested()
        ? call.returning(DataType.STRING, call.argument(0), call.constant(1))
        : null;
  }

  @Define(value = "to_json(any, any)", internal = true)
  static Vector toJson(Arguments arguments) throws IOException {
    CallSite site = arguments.site();
    Options options = options(site.call().arguments().get(1));
    OutputBuffer text = new OutputBuffer();
    JsonEncoder encoder =
        new JsonEncoder(
            List.of(),
            ValuePrinter.iso(DateTimeOptions.of(options, site.zone())),
            !options.flag("ignoreNullFields", true),
            text);
    Vector values = arguments.vector(0);
    int[] starts = new int[values.size()];
    int[] lengths = new int[values.size()];
    for (int row = 0; row < starts.length; row++) {
      starts[row] = text.size();
      encoder.encodeValue(site.type(0), values, row);
      lengths[row] = text.size() - starts[row];
    }
    return new BytesVector(starts.length, values.nulls(), text.data(), starts, lengths);
  }

  @Define(
      value = "schema_of_json(string, map<string, string>=null)",
      doc = "The type that fits a constant JSON text, for use with `from_json`.")
  static Expr schemaOf(Invocation call) {
    Options options = options(call.constant(1));
    options.refuseUnless("false", "prefersDecimal", "inferTimestamp", "dropFieldIfAllNull");
    JsonTypes inferred =
        JsonFunctions.read(
            JsonSyntax.of(options),
            Bytes.of(call.constantText(0)),
            parser -> {
              JsonTypes types = new JsonTypes(options.flag("primitivesAsString", false));
              types.add(parser);
              return types;
            });
    if (inferred == null) {
      throw new UserException("schema_of_json cannot read '" + call.constantText(0) + "' as JSON");
    }
    return Literal.ofString(inferred.type().orElse(DataType.struct(List.of())).toString());
  }

  private static Options options(Expr literal) {
    Map<String, String> options = new HashMap<>();
    if (((Literal) literal).value() instanceof List<?> entries) {
      for (Object entry : entries) {
        options.put(
            String.valueOf(((List<?>) entry).get(0)), String.valueOf(((List<?>) entry).get(1)));
      }
    }
    return new Options(new FormatSpec("json", options));
  }
}
