package io.nightjar.it.benchmark;

import io.nightjar.it.peer.Transcript;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The seconds of each query of a script: from the end of the one before until its last row came
 * out. The first query's time holds the process's start-up.
 */
final class QueryTimes {
  private QueryTimes() {}

  /** From the transcript of a peer, which marks the end of each statement. */
  static List<Double> ofPeer(Transcript transcript, int queryCount) {
    return between(
        lastStatements(transcript, queryCount).stream()
            .map(lines -> lines.get(lines.size() - 1).seconds())
            .toList());
  }

  /** From Nightjar's transcript, cut where that of a peer with the same rows is. */
  static List<Double> ofNightjar(Transcript transcript, Transcript peer, int queryCount) {
    List<Double> ends = new ArrayList<>();
    int rowCount = 0;
    for (List<Transcript.Line> lines : lastStatements(peer, queryCount)) {
      rowCount += Transcript.rows(lines).size();
      ends.add(rowCount == 0 ? 0 : transcript.lines().get(rowCount - 1).seconds());
    }
    return between(ends);
  }

  private static List<List<Transcript.Line>> lastStatements(Transcript transcript, int count) {
    List<List<Transcript.Line>> statements = transcript.byStatement();
    return statements.subList(statements.size() - count, statements.size());
  }

  private static List<Double> between(List<Double> ends) {
    return IntStream.range(0, ends.size())
        .mapToObj(query -> ends.get(query) - (query == 0 ? 0 : ends.get(query - 1)))
        .toList();
  }
}
