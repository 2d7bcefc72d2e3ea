package io.nightjar.runtime.format.text;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.format.ReadRequest;
import io.nightjar.runtime.format.io.Options;
import io.nightjar.runtime.format.io.OutputBuffer;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.BatchBuilder;
import io.nightjar.runtime.vector.BytesVector;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Spark's {@code text} format: each line is a row of one string. */
public final class LinesFormat extends TextFormat {
  public LinesFormat(Options options) {
    super(options, ".txt");
    options.refuseUnless("false", "wholetext");
  }

  @Override
  public void checkSchema(List<Field> schema) {
    if (!Field.types(schema).equals(List.of(DataType.STRING))) {
      throw new UserException(
          "the text format holds exactly one STRING column; join the columns with concat_ws, or use csv");
    }
  }

  @Override
  public List<Field> inferSchema(
      Configuration configuration, List<DataFile> files, Session session) {
    return List.of(new Field("value", DataType.STRING));
  }

  @Override
  protected RecordReader reader(
      Configuration configuration, ReadRequest request, TextOptions options) throws IOException {
    checkSchema(request.schema());
    return new RecordReader(configuration, request, options) {
      @Override
      protected void readRecord(BatchBuilder batch) throws IOException {
        for (int index = 0; index < columns.size(); index++) {
          appendString(
              columns.get(index).name(),
              lines.data(),
              lines.start(),
              lines.end(),
              (BytesVector.Builder) batch.column(index));
        }
        batch.endRow();
      }
    };
  }

  @Override
  protected RowEncoder encoder(List<Field> schema, DateTimeOptions dateTimes, OutputBuffer output) {
    return (columns, row) -> {
      BytesVector values = (BytesVector) columns[0];
      if (!values.isNull(row)) {
        output.write(values.data(), values.starts()[row], values.lengths()[row]);
      }
    };
  }
}
