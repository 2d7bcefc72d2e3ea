package io.nightjar.stages.split;

import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSource;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of some pieces in turn, with one open at a time. */
public final class PieceSource implements BatchSource {
  /** Opens one piece. */
  public interface Opener {
    BatchSource open(Piece piece) throws IOException;
  }

  private final Iterator<Piece> pieces;
  private final Opener opener;
  private @Nullable BatchSource current;

  public PieceSource(List<Piece> pieces, Opener opener) {
    this.pieces = pieces.iterator();
    this.opener = opener;
  }

  @Override
  public @Nullable Batch next() throws IOException {
    while (current != null || pieces.hasNext()) {
      if (current == null) {
        current = opener.open(pieces.next());
      }
      Batch batch = current.next();
      if (batch != null) {
        return batch;
      }
      close();
    }
    return null;
  }

  @Override
  public void close() throws IOException {
    BatchSource open = current;
    current = null;
    if (open != null) {
      open.close();
    }
  }
}
