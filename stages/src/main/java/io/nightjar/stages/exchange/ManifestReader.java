package io.nightjar.stages.exchange;

import io.nightjar.runtime.block.BlockCodec;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.BatchSource;
import io.nightjar.stages.manifest.Manifest;
import io.nightjar.stages.split.Extent;
import io.nightjar.stages.split.Piece;
import io.nightjar.stages.split.PieceSource;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Reads the rows of an exchange. A missing or damaged file is a {@link LostOutputException}. */
public final class ManifestReader {
  private ManifestReader() {}

  /** Every row, in order. */
  public static BatchSource open(
      Configuration configuration, Manifest manifest, List<DataType> types) {
    return open(configuration, manifest, types, Piece.whole(Extent.of(manifest)));
  }

  /** The rows of some byte ranges of the manifest's files. */
  public static BatchSource open(
      Configuration configuration, Manifest manifest, List<DataType> types, List<Piece> pieces) {
    BlockCodec codec = new BlockCodec(types);
    return new PieceSource(
        pieces,
        piece ->
            new ExchangeReader(
                configuration,
                manifest.stageId(),
                manifest.files().get(piece.extent()),
                piece.start(),
                piece.length(),
                codec));
  }
}
