package io.nightjar.compiler.cost;

import java.util.List;
import java.util.Map;

/** What earlier statements have learned. It shapes estimates and never answers. */
public interface Experience {
  /** Knows nothing and keeps nothing. */
  Experience NONE =
      new Experience() {
        @Override
        public List<StoredSummary> summaries(String location) {
          return List.of();
        }

        @Override
        public Map<String, Double> recall(String query) {
          return Map.of();
        }

        @Override
        public void remember(String query, Map<String, Double> sizes) {}
      };

  /** The summaries of a table's or partition's directory, stale ones too. */
  List<StoredSummary> summaries(String location);

  /** What was remembered for a shape of query. A resumed statement gets what it got before. */
  Map<String, Double> recall(String query);

  /** Replaces what later statements will recall. */
  void remember(String query, Map<String, Double> sizes);
}
